// What stands between the operators of CSPm: names, numbers, collections, and the forms that bind variables.
#include <array>
#include <utility>

#include "read/cspm/parser.h"

namespace taut::read::cspm {

Parser::Parts Parser::read_list(std::string_view closing) {
  Parts parts;
  for (bool more = !scanner_.sees(closing); more; more = scanner_.accept(",")) parts.push_back(read_enclosed());
  scanner_.expect(closing);
  return parts;
}

Parser::Parts Parser::read_statements() {
  Parts statements;
  for (bool more = true; more; more = scanner_.accept(",")) {
    const ExprId first = read_dotted();
    const bool generates = scanner_.accept("<-") || scanner_.accept(":");
    statements.push_back(generates ? make(Kind::generator, place_of(first), {first, read_dotted()}) : first);
  }
  return statements;
}

ExprId Parser::read_collection(Position position, std::string_view closing, bool is_set) {
  const bool was_in_sequence = std::exchange(is_in_sequence_, !is_set);
  Parts parts;
  for (bool more = !scanner_.sees(closing); more; more = scanner_.accept(",")) parts.push_back(read_expression());
  Kind kind = is_set ? Kind::set : Kind::sequence;
  if (parts.size() == 1 && closing != "|}" && scanner_.accept("..")) {
    if (scanner_.sees(closing)) scanner_.fail("a range without an end is not supported");
    parts.push_back(read_dotted());
    kind = is_set ? Kind::set_range : Kind::sequence_range;
  } else if (scanner_.sees("|") || closing == "|}") {
    const ExprId items = make(Kind::list, position, std::move(parts));
    parts = scanner_.accept("|") ? read_statements() : Parts();
    parts.push_back(items);
    kind = is_set ? Kind::set_builder : Kind::sequence_builder;
    if (closing == "|}") kind = Kind::completions;
  }
  scanner_.expect(closing);
  is_in_sequence_ = was_in_sequence;
  return make(kind, position, std::move(parts));
}

std::optional<ExprId> Parser::read_replicated() {
  const Position position = scanner_.position();
  for (const auto& [token, kind] : {std::pair("[]", Kind::external),
                                    {"|~|", Kind::internal},
                                    {"|||", Kind::parallel},
                                    {"[|", Kind::parallel},
                                    {";", Kind::then},
                                    {"||", Kind::alphabetised}}) {
    if (!scanner_.accept(token)) continue;
    Parts parts;
    if (kind == Kind::parallel) parts.push_back(*token == '[' ? read_enclosed() : make(Kind::set, position));
    if (kind == Kind::parallel && *token == '[') scanner_.expect("|]");
    std::ranges::copy(read_statements(), std::back_inserter(parts));
    scanner_.expect("@");
    if (kind == Kind::alphabetised) {
      scanner_.expect("[");
      parts.push_back(read_enclosed());
      scanner_.expect("]");
    }
    // In libcspm's grammar the body after an alphabet binds as after `[A || B]`, so it ends before `|||` and hiding.
    parts.push_back(read_expression(kind == Kind::alphabetised ? kParallel : kHiding));
    return make(Kind::replicated, position, std::move(parts), static_cast<std::int64_t>(kind));
  }
  return std::nullopt;
}

// These reach as far to the right as they can, except for a replicated `||`.
std::optional<ExprId> Parser::read_binding_form() {
  const text::Token first{scanner_.peek_token(), scanner_.position()};
  if (scanner_.accept("if")) {
    Parts parts{read_enclosed()};
    scanner_.expect("then");
    parts.push_back(read_enclosed());
    scanner_.expect("else");
    parts.push_back(read_expression());
    return make(Kind::choose, first.position, std::move(parts));
  }
  if (!scanner_.sees("let") && !scanner_.sees("\\")) return read_replicated();
  const std::size_t scope = scopes_.size();
  scopes_.emplace_back();
  if (scanner_.take().text == "let") {
    while (!scanner_.accept("within")) read_definition(scope);
    return make(Kind::let, first.position, {read_expression()}, static_cast<std::int64_t>(scope));
  }
  // A lambda is a `let` of one function.
  Parts parts = read_list("@");
  const std::size_t count = parts.size();
  parts.push_back(read_expression());
  define(scope, first, count, make(Kind::clause, first.position, std::move(parts)));
  return make(Kind::let, first.position,
              {script_.add({.kind = Kind::name, .position = first.position, .name = first.text})},
              static_cast<std::int64_t>(scope));
}

ExprId Parser::read_operand() {
  constexpr std::array<std::string_view, 10> kKeywords{"then",   "else",    "within",   "and",      "or",
                                                       "assert", "channel", "datatype", "nametype", "transparent"};
  const Position position = scanner_.position();
  if (const std::optional<ExprId> form = read_binding_form()) return *form;
  if (text::is_digit(scanner_.peek())) return make(Kind::integer, position, {}, scanner_.number());
  if (scanner_.accept("true") || scanner_.accept("True")) return make(Kind::boolean, position, {}, 1);
  if (scanner_.accept("false") || scanner_.accept("False")) return make(Kind::boolean, position, {}, 0);
  if (scanner_.accept("*")) return make(Kind::star, position);
  if (scanner_.accept("{")) return read_collection(position, "}", true);
  if (scanner_.accept("{|")) return read_collection(position, "|}", true);
  if (scanner_.accept("<")) return read_collection(position, ">", false);
  if (scanner_.accept("[")) {
    Parts ends = read_list("]");
    if (ends.size() != 2) throw InputError(position, "a window has two ends, as in `[1,3].e`");
    return make(Kind::window, position, std::move(ends), csp::kSinceEvent);
  }
  if (scanner_.accept("(")) {
    Parts parts = read_list(")");
    if (parts.empty()) throw InputError(position, "these brackets are empty");
    // The dots of a field in brackets are not those of its event.
    if (parts.size() == 1 && script_[parts.front()].kind == Kind::dot)
      return make(Kind::dot, position, std::move(parts));
    return parts.size() == 1 ? parts.front() : make(Kind::tuple, position, std::move(parts));
  }
  if (!scanner_.sees_word() || std::ranges::count(kKeywords, scanner_.peek_word()) > 0)
    scanner_.fail_expecting("a value or a process");
  return script_.add({.kind = Kind::name, .position = position, .name = scanner_.take().text});
}

}  // namespace taut::read::cspm
