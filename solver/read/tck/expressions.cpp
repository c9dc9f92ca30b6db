#include "read/tck/expressions.h"

#include <fmt/format.h>

#include <charconv>

#include "automata/evaluator.h"

namespace taut::read::tck {

using automata::Statement;

// Operators in a row count too, since they make a tree as deep.
void ExpressionReader::deepen() {
  constexpr std::size_t kDeepestTerm = 500;
  if (++depth_ > kDeepestTerm) text_.fail("this is nested more than 500 deep");
}

void ExpressionReader::expect(std::string_view token) {
  if (!(text::is_name_character(token.front()) ? text_.accept_word(token) : text_.accept(token)))
    text_.fail_expecting(fmt::format("`{}`", token));
}

automata::TermId ExpressionReader::constant(std::int64_t value, Position position) {
  return system_.add({.value = value, .position = position});
}

automata::TermId ExpressionReader::make(Op op, TermId a, TermId b, Position position) {
  const automata::Term term{.op = op, .a = a, .b = b, .position = position};
  const automata::Term left = system_.terms[a];
  const automata::Term right = system_.terms[b];
  const bool folds = left.op == Op::constant && right.op == Op::constant &&
                     (right.value != 0 || (op != Op::divide && op != Op::remainder));
  return folds ? constant(apply(term, left.value, right.value), position) : system_.add(term);
}

automata::TermId ExpressionReader::plain(const Operand& operand) {
  if (operand.clock || !operand.tests.empty()) throw InputError(operand.position, "a clock cannot stand here");
  return operand.term;
}

void ExpressionReader::read_guard(automata::Guard& guard) {
  if (text_.empty()) return;
  const Operand all = read_conjunction();
  if (!text_.empty()) text_.fail_expecting("`&&` or the end of the guard");
  if (all.clock) throw InputError(all.position, "a clock must be compared with something");
  if (all.term.valid()) guard.conditions.push_back(all.term);
  guard.tests.insert(guard.tests.end(), all.tests.begin(), all.tests.end());
}

ExpressionReader::Operand ExpressionReader::read_conjunction() {
  const std::size_t depth = depth_;
  Operand all = read_atom();
  while (text_.accept("&&")) {
    const Operand next = read_atom();
    if (all.clock || next.clock)
      throw InputError(all.clock ? all.position : next.position, "a clock must be compared with something");
    if (all.term.valid() && next.term.valid()) deepen();
    if (next.term.valid()) all.term = all.term.valid() ? make(Op::both, all.term, next.term, all.position) : next.term;
    all.tests.insert(all.tests.end(), next.tests.begin(), next.tests.end());
  }
  depth_ = depth;
  return all;
}

std::optional<automata::Term::Op> ExpressionReader::accept_comparison() {
  for (const auto& [token, op] : {std::pair("==", Op::equal),
                                  {"!=", Op::unequal},
                                  {"<=", Op::at_most},
                                  {">=", Op::at_least},
                                  {"<", Op::less},
                                  {">", Op::greater}}) {
    if (text_.accept(token)) return op;
  }
  return std::nullopt;
}

ExpressionReader::Operand ExpressionReader::compare(Operand left, Op op, Operand right) {
  if (!left.clock && !right.clock) return {left.position, make(op, plain(left), plain(right), left.position)};
  if (!left.clock) {
    std::swap(left, right);
    for (const auto& [from, to] : {std::pair(Op::less, Op::greater), {Op::at_most, Op::at_least}}) {
      if (op == from || op == to) op = op == from ? to : from;
    }
  }
  if (right.clock) throw InputError(right.position, "comparing two clocks is not supported");
  if (op == Op::unequal) throw InputError(left.position, "a clock cannot be compared with `!=`");
  if (left.term.valid()) throw InputError(left.position, "a clock stands alone on its side of a comparison");
  return {.position = left.position, .tests = {{*left.clock, op, plain(right)}}};
}

ExpressionReader::Operand ExpressionReader::read_atom() {
  const Position position = text_.position();
  if (text_.accept("!")) {
    deepen();
    const TermId inner = plain(read_atom());
    return {position, make(Op::equal, inner, constant(0, position), position)};
  }
  Operand left = read_sum();
  const std::optional<Op> op = accept_comparison();
  if (!op) return left;
  const Operand middle = read_sum();
  Operand result = compare(left, *op, middle);
  if (const std::optional<Op> second = middle.clock ? accept_comparison() : std::nullopt)
    result.tests.push_back(compare(middle, *second, read_sum()).tests.front());
  return result;
}

ExpressionReader::Operand ExpressionReader::read_sum() {
  const std::size_t depth = depth_;
  Operand sum = read_product();
  while (text_.peek() == '+' || text_.peek() == '-') {
    deepen();
    const Op op = text_.take(1).peek() == '+' ? Op::add : Op::subtract;
    Operand next = read_product();
    if (next.clock && sum.clock && op == Op::subtract)
      throw InputError(sum.position, "a difference of clocks is not supported");
    if (next.clock && !sum.clock && op == Op::add) std::swap(sum, next);
    if (!sum.tests.empty()) plain(sum);
    sum.term = make(op, sum.term.valid() ? sum.term : constant(0, sum.position), plain(next), sum.position);
  }
  depth_ = depth;
  return sum;
}

ExpressionReader::Operand ExpressionReader::read_product() {
  const std::size_t depth = depth_;
  Operand product = read_factor();
  while (text_.peek() == '*' || text_.peek() == '/' || text_.peek() == '%') {
    deepen();
    const char sign = text_.take(1).peek();
    const Op division = sign == '/' ? Op::divide : Op::remainder;
    const TermId left = plain(product);
    product.term = make(sign == '*' ? Op::multiply : division, left, plain(read_factor()), product.position);
  }
  depth_ = depth;
  return product;
}

ExpressionReader::Operand ExpressionReader::read_factor() {
  const Position position = text_.position();
  deepen();
  if (text_.accept("-")) {
    const TermId inner = plain(read_factor());
    return {position, make(Op::subtract, constant(0, position), inner, position)};
  }
  if (!text_.accept("(")) return read_name();
  Operand inner{position};
  if (text_.accept_word("if")) {
    automata::Term choice{.op = Op::choose, .a = plain(read_conjunction()), .position = position};
    expect("then");
    choice.b = plain(read_sum());
    expect("else");
    choice.c = plain(read_sum());
    inner.term = system_.add(choice);
  } else {
    inner = read_conjunction();
  }
  expect(")");
  return inner;
}

ExpressionReader::Operand ExpressionReader::read_name() {
  const text::Cursor start = text_;
  const Position position = start.position();
  const std::string_view name = text_.take_name(".");
  if (name.empty()) start.fail_expecting("a number or a name");
  if (name.front() >= '0' && name.front() <= '9') {
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error != std::errc() || end != name.data() + name.size()) start.fail_expecting("a whole number below 2^31");
    return {position, constant(number, position)};
  }
  const Symbols& scope = locals_.contains(name) ? locals_ : globals_;
  if (!scope.contains(name)) start.fail(fmt::format("no clock or integer named {} is declared above this", name));
  const auto [kind, number] = scope.at(name);
  TermId subscript;
  if (text_.accept("[")) {
    subscript = plain(read_sum());
    expect("]");
  } else if (kind != Symbol::Kind::local &&
             (kind == Symbol::Kind::clock ? system_.clocks : system_.integers)[number].size > 1) {
    start.fail(fmt::format("{} is an array, and needs a subscript", name));
  }
  if (kind == Symbol::Kind::clock) return {position, {}, automata::ClockName{number, subscript}};
  return {position,
          system_.add({kind == Symbol::Kind::local ? Op::local : Op::variable, number, subscript, {}, {}, position})};
}

void ExpressionReader::read_update(std::vector<Statement>& statements) {
  std::ranges::move(read_statements(), std::back_inserter(statements));
  if (!text_.empty()) text_.fail_expecting("`;` or the end of the statements");
}

std::vector<Statement> ExpressionReader::read_statements() {
  const Symbols outer = locals_;
  deepen();
  const std::size_t depth = depth_;
  std::vector<Statement> statements;
  for (bool more = true; more && !text_.empty() && !text::Cursor(text_).accept_any("end else");
       more = text_.accept(";")) {
    if (!text_.accept_word("nop")) statements.push_back(read_statement());
    depth_ = depth;
  }
  locals_ = outer;
  return statements;
}

Statement ExpressionReader::read_local() {
  const text::Cursor start = text_;
  const std::string_view name = text_.take_name(".");
  if (name.empty() || globals_.contains(name) || locals_.contains(name))
    start.fail_expecting("a name that is not yet in use");
  Statement statement{Statement::Kind::declare, start.position(), constant(0, start.position())};
  TermId size;
  if (text_.accept("=")) {
    statement.value = plain(read_sum());
  } else if (text_.accept("[")) {
    size = plain(read_sum());
    expect("]");
  }
  locals_[name] = {Symbol::Kind::local, local_count_};
  statement.target = system_.add({Op::local, local_count_++, size, {}, {}, start.position()});
  return statement;
}

Statement ExpressionReader::read_statement() {
  Statement statement{Statement::Kind::assign, text_.position()};
  if (text_.accept_word("local")) return read_local();
  if (const bool repeats = text_.accept_word("while"); repeats || text_.accept_word("if")) {
    statement.kind = repeats ? Statement::Kind::repeat : Statement::Kind::branch;
    statement.value = plain(read_conjunction());
    expect(repeats ? "do" : "then");
    statement.body = read_statements();
    if (!repeats && text_.accept_word("else")) statement.otherwise = read_statements();
    expect("end");
    return statement;
  }
  const Operand target = read_name();
  if (!target.clock && system_.terms[target.term].op == Op::constant)
    throw InputError(target.position, "a number cannot be given a value");
  expect("=");
  const Operand value = read_sum();
  if (!target.clock) {
    statement.target = target.term;
    statement.value = plain(value);
    return statement;
  }
  statement.kind = value.clock ? Statement::Kind::copy : Statement::Kind::reset;
  statement.clock = *target.clock;
  statement.source = value.clock.value_or(automata::ClockName());
  statement.value = value.clock ? value.term : plain(value);
  if (!statement.value.valid()) statement.value = constant(0, value.position);
  return statement;
}

}  // namespace taut::read::tck
