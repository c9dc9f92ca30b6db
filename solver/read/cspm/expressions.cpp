#include <array>
#include <utility>

#include "read/cspm/parser.h"

namespace taut::read::cspm {
namespace {

struct Operator {
  std::string_view token;
  Kind kind;
  std::size_t strength;
};

// The parallel forms with sets have this strength.
constexpr std::size_t kParallel = 2;
constexpr auto kOnProcesses = std::to_array<Operator>({{"\\", Kind::hide, 0},
                                                       {"|||", Kind::parallel, 1},
                                                       {"|~|", Kind::internal, 3},
                                                       {"[]", Kind::external, 4},
                                                       {"/\\", Kind::interrupt, 5},
                                                       {"[>", Kind::timeout, 6},
                                                       {";", Kind::then, 7}});
// `not` has strength 2, and `#` has 6. The sign is as weak as a difference, so `-x%3` is `-(x%3)`.
constexpr std::size_t kSum = 4;
constexpr auto kOnValues = std::to_array<Operator>({{"or", Kind::either, 0},
                                                    {"and", Kind::both, 1},
                                                    {"==", Kind::equal, 3},
                                                    {"!=", Kind::unequal, 3},
                                                    {"<", Kind::less, 3},
                                                    {"<=", Kind::at_most, 3},
                                                    {">=", Kind::at_least, 3},
                                                    {">", Kind::greater, 3},
                                                    {"+", Kind::add, kSum},
                                                    {"-", Kind::subtract, kSum},
                                                    {"*", Kind::multiply, 5},
                                                    {"/", Kind::divide, 5},
                                                    {"%", Kind::remainder, 5},
                                                    {"^", Kind::join, 7}});

const Operator* operator_at(std::span<const Operator> operators, const text::Token& token, std::size_t strength) {
  const auto found = std::ranges::find(operators, token.text, &Operator::token);
  return found != operators.end() && found->strength >= strength ? &*found : nullptr;
}

}  // namespace

ExprId Parser::read_expression() {
  const bool was_in_sequence = std::exchange(is_in_sequence_, false);
  const ExprId expr = read_infix(0);
  is_in_sequence_ = was_in_sequence;
  return expr;
}

ExprId Parser::read_infix(std::size_t strength) {
  text::Tokens::Level level(tokens_);
  for (ExprId left = read_prefix();; level.deepen()) {
    if (const std::optional<ExprId> both = read_parallel(left, strength)) {
      left = *both;
      continue;
    }
    const Operator* found = operator_at(kOnProcesses, tokens_.peek(), strength);
    if (found == nullptr) return left;
    const Position position = tokens_.take().position;
    Parts parts{left, read_infix(found->strength + 1)};
    while ((found->kind == Kind::external || found->kind == Kind::internal) && tokens_.accept(found->token))
      parts.push_back(read_infix(found->strength + 1));
    if (found->kind == Kind::parallel) parts.push_back(make(Kind::set, position));
    left = make(found->kind, position, std::move(parts));
  }
}

std::optional<ExprId> Parser::read_parallel(ExprId left, std::size_t strength) {
  if (strength > kParallel || (!tokens_.sees("[|") && !tokens_.sees("["))) return std::nullopt;
  const text::Token opening = tokens_.take();
  Parts sets{read_expression()};
  if (opening.text == "[") {
    if (tokens_.sees("<->")) tokens_.fail("linked parallel is not supported");
    tokens_.expect("||");
    sets.push_back(read_expression());
  }
  tokens_.expect(opening.text == "[" ? "]" : "|]");
  sets.insert(sets.begin(), {left, read_infix(kParallel + 1)});
  return make(opening.text == "[" ? Kind::alphabetised : Kind::parallel, opening.position, std::move(sets));
}

ExprId Parser::read_prefix() {
  const text::Tokens::Level level(tokens_);
  const Position position = tokens_.peek().position;
  const ExprId first = read_dotted();
  if (tokens_.accept("&")) return make(Kind::guard, position, {first, read_prefix()});
  Parts fields;
  const auto add_fields = [&](ExprId dotted, Kind kind) {
    for (const ExprId part : script_[dotted].kind == Kind::dot ? script_[dotted].parts : Parts{dotted})
      fields.push_back(make(kind, place_of(part), {part}));
  };
  if (!tokens_.sees("?") && !tokens_.sees("!") && !tokens_.sees("><") && !tokens_.sees("->")) return first;
  add_fields(first, Kind::output);
  while (tokens_.sees("?") || tokens_.sees("!")) {
    if (tokens_.take().text == "!") {
      add_fields(read_dotted(), Kind::output);
      continue;
    }
    const ExprId pattern = read_dotted();
    if (tokens_.accept(":")) {
      fields.push_back(make(Kind::input, place_of(pattern), {pattern, read_value(kSum)}));
    } else {
      add_fields(pattern, Kind::input);
    }
  }
  if (tokens_.accept("><")) {
    const text::Token marker = tokens_.name("the name of a marker");
    fields.push_back(script_.add({.kind = Kind::capture, .position = marker.position, .name = marker.text}));
  }
  tokens_.expect("->");
  fields.push_back(read_prefix());
  return make(Kind::prefix, position, std::move(fields));
}

// A plain one has no comparison and no logic outside brackets.
ExprId Parser::read_dotted(bool is_plain) {
  Parts parts{read_value(is_plain ? kSum : 0)};
  while (tokens_.accept(".")) parts.push_back(read_value(is_plain ? kSum : 0));
  const Position position = place_of(parts.front());
  return parts.size() == 1 ? parts.front() : make(Kind::dot, position, std::move(parts));
}

ExprId Parser::read_value(std::size_t strength) {
  text::Tokens::Level level(tokens_);
  const Position position = tokens_.peek().position;
  ExprId left;
  if (tokens_.accept("not")) {
    left = make(Kind::negation, position, {read_value(2)});
  } else if (tokens_.accept("#")) {
    left = make(Kind::length, position, {read_value(7)});
  } else if (tokens_.accept("-")) {
    left = make(Kind::subtract, position, {make(Kind::integer, position), read_value(kSum + 1)});
  } else {
    left = read_postfix();
  }
  for (;; level.deepen()) {
    const Operator* found = operator_at(kOnValues, tokens_.peek(), strength);
    if (found == nullptr || (found->kind == Kind::greater && is_in_sequence_)) return left;
    tokens_.take();
    left = make(found->kind, position, {left, read_value(found->strength + 1)});
  }
}

ExprId Parser::read_postfix() {
  text::Tokens::Level level(tokens_);
  const Position position = tokens_.peek().position;
  for (ExprId left = read_primary();; level.deepen()) {
    if (tokens_.peek().position.line == tokens_.previous().position.line && tokens_.accept("(")) {
      Parts parts = read_list(")");
      parts.insert(parts.begin(), left);
      left = make(Kind::apply, position, std::move(parts));
    } else if (tokens_.accept("[[")) {
      Parts pairs;
      for (bool more = true; more; more = tokens_.accept(",")) {
        const ExprId from = read_dotted();
        tokens_.expect("<-");
        pairs.push_back(make(Kind::tuple, place_of(from), {from, read_dotted()}));
      }
      Parts builder = tokens_.accept("|") ? read_statements() : Parts();
      builder.push_back(make(Kind::list, position, std::move(pairs)));
      tokens_.expect("]");
      tokens_.expect("]");
      left = make(Kind::rename, position, {left, make(Kind::set_builder, position, std::move(builder))});
    } else {
      return left;
    }
  }
}

Parser::Parts Parser::read_list(std::string_view closing) {
  Parts parts;
  for (bool more = !tokens_.sees(closing); more; more = tokens_.accept(",")) parts.push_back(read_expression());
  tokens_.expect(closing);
  return parts;
}

Parser::Parts Parser::read_statements() {
  Parts statements;
  for (bool more = true; more; more = tokens_.accept(",")) {
    const ExprId first = read_dotted();
    const bool generates = tokens_.accept("<-") || tokens_.accept(":");
    statements.push_back(generates ? make(Kind::generator, place_of(first), {first, read_dotted()}) : first);
  }
  return statements;
}

ExprId Parser::read_collection(Position position, std::string_view closing, bool is_set) {
  const bool was_in_sequence = std::exchange(is_in_sequence_, !is_set);
  Parts parts;
  for (bool more = !tokens_.sees(closing); more; more = tokens_.accept(",")) parts.push_back(read_infix(0));
  Kind kind = is_set ? Kind::set : Kind::sequence;
  if (parts.size() == 1 && closing != "|}" && tokens_.accept("..")) {
    if (tokens_.sees(closing)) tokens_.fail("a range without an end is not supported");
    parts.push_back(read_dotted());
    kind = is_set ? Kind::set_range : Kind::sequence_range;
  } else if (tokens_.sees("|") || closing == "|}") {
    const ExprId items = make(Kind::list, position, std::move(parts));
    parts = tokens_.accept("|") ? read_statements() : Parts();
    parts.push_back(items);
    kind = is_set ? Kind::set_builder : Kind::sequence_builder;
    if (closing == "|}") kind = Kind::completions;
  }
  tokens_.expect(closing);
  is_in_sequence_ = was_in_sequence;
  return make(kind, position, std::move(parts));
}

std::optional<ExprId> Parser::read_replicated() {
  const Position position = tokens_.peek().position;
  for (const auto& [token, kind] : {std::pair("[]", Kind::external),
                                    {"|~|", Kind::internal},
                                    {"|||", Kind::parallel},
                                    {"[|", Kind::parallel},
                                    {";", Kind::then},
                                    {"||", Kind::alphabetised}}) {
    if (!tokens_.accept(token)) continue;
    Parts parts;
    if (kind == Kind::parallel) parts.push_back(*token == '[' ? read_expression() : make(Kind::set, position));
    if (kind == Kind::parallel && *token == '[') tokens_.expect("|]");
    std::ranges::copy(read_statements(), std::back_inserter(parts));
    tokens_.expect("@");
    if (kind == Kind::alphabetised) {
      tokens_.expect("[");
      parts.push_back(read_expression());
      tokens_.expect("]");
    }
    // In libcspm's grammar the body after an alphabet binds as after `[A || B]`, so it ends before `|||` and hiding.
    parts.push_back(read_infix(kind == Kind::alphabetised ? kParallel : 0));
    return make(Kind::replicated, position, std::move(parts), static_cast<std::int64_t>(kind));
  }
  return std::nullopt;
}

// These reach as far to the right as they can, except for a replicated `||`.
std::optional<ExprId> Parser::read_binding_form() {
  const text::Token first = tokens_.peek();
  if (tokens_.accept("if")) {
    Parts parts{read_expression()};
    tokens_.expect("then");
    parts.push_back(read_expression());
    tokens_.expect("else");
    parts.push_back(read_infix(0));
    return make(Kind::choose, first.position, std::move(parts));
  }
  if (!tokens_.sees("let") && !tokens_.sees("\\")) return read_replicated();
  const std::size_t scope = scopes_.size();
  scopes_.emplace_back();
  if (tokens_.take().text == "let") {
    while (!tokens_.accept("within")) read_definition(scope);
    return make(Kind::let, first.position, {read_infix(0)}, static_cast<std::int64_t>(scope));
  }
  // A lambda is a `let` of one function.
  Parts parts = read_list("@");
  const std::size_t count = parts.size();
  parts.push_back(read_infix(0));
  define(scope, first, count, make(Kind::clause, first.position, std::move(parts)));
  return make(Kind::let, first.position,
              {script_.add({.kind = Kind::name, .position = first.position, .name = first.text})},
              static_cast<std::int64_t>(scope));
}

ExprId Parser::read_primary() {
  constexpr std::array<std::string_view, 10> kKeywords{"then",   "else",    "within",   "and",      "or",
                                                       "assert", "channel", "datatype", "nametype", "transparent"};
  const text::Token first = tokens_.peek();
  const Position position = first.position;
  if (const std::optional<ExprId> form = read_binding_form()) return *form;
  if (first.kind == text::Token::Kind::number) return make(Kind::integer, position, {}, tokens_.number());
  if (tokens_.accept("true") || tokens_.accept("True")) return make(Kind::boolean, position, {}, 1);
  if (tokens_.accept("false") || tokens_.accept("False")) return make(Kind::boolean, position, {}, 0);
  if (tokens_.accept("*")) return make(Kind::star, position);
  if (tokens_.accept("{")) return read_collection(position, "}", true);
  if (tokens_.accept("{|")) return read_collection(position, "|}", true);
  if (tokens_.accept("<")) return read_collection(position, ">", false);
  if (tokens_.accept("[")) {
    Parts ends = read_list("]");
    if (ends.size() != 2) throw InputError(position, "a window has two ends, as in `[1,3].e`");
    return make(Kind::window, position, std::move(ends), csp::kSinceEvent);
  }
  if (tokens_.accept("(")) {
    Parts parts = read_list(")");
    if (parts.empty()) throw InputError(position, "these brackets are empty");
    // The dots of a field in brackets are not those of its event.
    if (parts.size() == 1 && script_[parts.front()].kind == Kind::dot)
      return make(Kind::dot, position, std::move(parts));
    return parts.size() == 1 ? parts.front() : make(Kind::tuple, position, std::move(parts));
  }
  if (first.kind != text::Token::Kind::name || std::ranges::count(kKeywords, first.text) > 0)
    tokens_.fail_expecting("a value or a process");
  return script_.add({.kind = Kind::name, .position = position, .name = tokens_.take().text});
}

}  // namespace taut::read::cspm
