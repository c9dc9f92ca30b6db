// The operators of CSPm. Processes are values, so one table holds those of both.
#include <array>
#include <utility>

#include "read/cspm/parser.h"

namespace taut::read::cspm {

std::span<const text::Operator<Kind>> Parser::operators() {
  using enum text::Fixity;
  static constexpr auto kTable = std::to_array<text::Operator<Kind>>({
      {"\\", left, kHiding, Kind::hide},
      {"|||", left, kInterleaving, Kind::parallel},
      {"[|", left, kParallel, Kind::parallel},
      {"[", left, kParallel, Kind::alphabetised},
      {"|~|", left, kInternal, Kind::internal},
      {"[]", left, kExternal, Kind::external},
      {"/\\", left, kInterrupt, Kind::interrupt},
      {"[>", left, kTimeout, Kind::timeout},
      {";", left, kSequence, Kind::then},
      {"&", right, kPrefix, Kind::guard},
      {"->", right, kPrefix, Kind::prefix},
      {"?", right, kPrefix, Kind::prefix},
      {"!", right, kPrefix, Kind::prefix},
      {"><", right, kPrefix, Kind::prefix},
      {".", left, kDot, Kind::dot},
      {"or", left, kOr, Kind::either},
      {"and", left, kAnd, Kind::both},
      {"not", prefix, kNot, Kind::negation},
      {"==", left, kComparison, Kind::equal},
      {"!=", left, kComparison, Kind::unequal},
      {"<", left, kComparison, Kind::less},
      {"<=", left, kComparison, Kind::at_most},
      {">=", left, kComparison, Kind::at_least},
      {">", left, kComparison, Kind::greater},
      {"+", left, kSum, Kind::add},
      {"-", left, kSum, Kind::subtract},
      {"-", prefix, kProduct, Kind::subtract},  // so `-x%3` is `-(x%3)`
      {"*", left, kProduct, Kind::multiply},
      {"/", left, kProduct, Kind::divide},
      {"%", left, kProduct, Kind::remainder},
      {"#", prefix, kJoin, Kind::length},
      {"^", left, kJoin, Kind::join},
      {"(", left, kCall, Kind::apply},
      {"[[", left, kCall, Kind::rename},
  });
  return kTable;
}

// The field of a type has no operator outside brackets but calls. A bracket that begins a line calls nothing.
bool Parser::admits(const text::Operator<Kind>& next, unsigned weakest) const {
  if (next.fixity == text::Fixity::prefix) return weakest < kCall;
  if (next.meaning == Kind::apply) return std::ranges::none_of(scanner_.skipped(), text::is_line_end);
  return next.meaning != Kind::greater || !is_in_sequence_;
}

// Where a bracket or keyword follows, so that a `>` cannot close a sequence further out.
ExprId Parser::read_enclosed() {
  const bool was_in_sequence = std::exchange(is_in_sequence_, false);
  const ExprId expr = read_expression();
  is_in_sequence_ = was_in_sequence;
  return expr;
}

// A dotted value that has no comparison and no logic outside brackets.
ExprId Parser::read_plain() {
  Parts parts;
  for (bool more = true; more; more = scanner_.accept(".")) parts.push_back(read_expression(kSum));
  const Position position = place_of(parts.front());
  return parts.size() == 1 ? parts.front() : make(Kind::dot, position, std::move(parts));
}

ExprId Parser::read_prefixed(const Use& use) {
  Parts parts;
  if (use.meaning == Kind::subtract) parts.push_back(make(Kind::integer, use.position));
  parts.push_back(read_right(use));
  return make(use.meaning, use.position, std::move(parts));
}

// An operator on processes has its own place in messages, and any other has that of its left operand.
ExprId Parser::read_infix(const Use& use, ExprId left) {
  const Position position = use.strength < kPrefix ? use.position : use.start;
  switch (use.meaning) {
    case Kind::parallel:
    case Kind::alphabetised:
      return read_parallel(use, left);
    case Kind::internal:
    case Kind::external:
      return make(use.meaning, position, read_row(use, left));
    case Kind::prefix:
      return read_event_prefix(use, left);
    case Kind::dot:
      return make(Kind::dot, place_of(left), read_row(use, left));
    case Kind::apply: {
      Parts parts = read_list(")");
      parts.insert(parts.begin(), left);
      return make(Kind::apply, position, std::move(parts));
    }
    case Kind::rename:
      return read_renaming(position, left);
    default:
      return make(use.meaning, position, {left, read_right(use)});
  }
}

// `P ||| Q`, `P [| A |] Q` or `P [A || B] Q`.
ExprId Parser::read_parallel(const Use& use, ExprId left) {
  if (use.strength == kInterleaving)
    return make(Kind::parallel, use.position, {left, read_right(use), make(Kind::set, use.position)});
  Parts sets{read_enclosed()};
  if (use.meaning == Kind::alphabetised) {
    if (scanner_.sees("<->")) scanner_.fail("linked parallel is not supported");
    scanner_.expect("||");
    sets.push_back(read_enclosed());
  }
  scanner_.expect(use.meaning == Kind::alphabetised ? "]" : "|]");
  sets.insert(sets.begin(), {left, read_right(use)});
  return make(use.meaning, use.position, std::move(sets));
}

// `c.1?x:S!y >< marker -> P`, of which the first sign has been taken.
ExprId Parser::read_event_prefix(const Use& use, ExprId first) {
  Parts fields;
  const auto add_fields = [&](ExprId dotted, Kind kind) {
    for (const ExprId part : script_[dotted].kind == Kind::dot ? script_[dotted].parts : Parts{dotted})
      fields.push_back(make(kind, place_of(part), {part}));
  };
  add_fields(first, Kind::output);
  for (std::string_view sign = use.spelling; sign != "->"; sign = scanner_.take().text) {
    if (sign == "><") {
      const text::Token marker = scanner_.name("the name of a marker");
      fields.push_back(script_.add({.kind = Kind::capture, .position = marker.position, .name = marker.text}));
    } else if (const ExprId field = read_dotted(); sign == "?" && scanner_.accept(":")) {
      fields.push_back(make(Kind::input, place_of(field), {field, read_expression(kSum)}));
    } else {
      add_fields(field, sign == "?" ? Kind::input : Kind::output);
    }
    const bool has_more = sign != "><" && (scanner_.sees("?") || scanner_.sees("!") || scanner_.sees("><"));
    if (!has_more && !scanner_.sees("->")) scanner_.fail_expecting("`->`");
  }
  fields.push_back(read_right(use));
  return make(Kind::prefix, use.start, std::move(fields));
}

// Behind `[[`.
ExprId Parser::read_renaming(Position position, ExprId process) {
  Parts pairs;
  for (bool more = true; more; more = scanner_.accept(",")) {
    const ExprId from = read_dotted();
    scanner_.expect("<-");
    pairs.push_back(make(Kind::tuple, place_of(from), {from, read_dotted()}));
  }
  Parts builder = scanner_.accept("|") ? read_statements() : Parts();
  builder.push_back(make(Kind::list, position, std::move(pairs)));
  scanner_.expect("]");
  scanner_.expect("]");
  return make(Kind::rename, position, {process, make(Kind::set_builder, position, std::move(builder))});
}

}  // namespace taut::read::cspm
