#include "read/sequence/plantuml_arrows.h"

#include <utility>

namespace taut::read::sequence {
namespace {

std::size_t quote_at(std::string_view text) {
  if (text.starts_with('"')) return 1;
  return text.starts_with("“") || text.starts_with("”") ? std::string_view("“").size() : 0;
}

// The signs of an arrow have no blanks between them, so these do not skip any.
class Signs {
 public:
  explicit Signs(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool sees(std::string_view choices, std::size_t ahead = 0) const {
    return ahead < rest_.size() && choices.find(rest_[ahead]) != std::string_view::npos &&
           text::continuation_at(rest_.substr(ahead)) == 0;
  }
  std::size_t skip(std::string_view choices, std::size_t most = SIZE_MAX) {
    std::size_t count = 0;
    for (; count < most && sees(choices); ++count) rest_.remove_prefix(1);
    return count;
  }
  bool skip_head(std::string_view tip) { return skip(tip, 2) > 0 || skip("/", 2) > 0 || skip("\\", 2) > 0; }
  // Such as `(10)` or `[#red]`, if what it holds begins with one of `first`.
  std::string_view take_bracket(std::string_view opening, std::string_view first, char closing) {
    const std::size_t end = sees(opening) && sees(first, 1) ? rest_.find(closing) : std::string_view::npos;
    if (end == std::string_view::npos) return {};
    return std::exchange(rest_, rest_.substr(end + 1)).substr(0, end);
  }
  void skip_slant() { take_bracket("(", "0123456789", ')'); }

 private:
  std::string_view rest_;
};

// All but a circle or cross at the right end, which might as well begin a name.
bool take_shaft(text::Cursor& text, ArrowLine& arrow) {
  Signs signs(text.text());
  arrow.left.has_cross = signs.skip("xX", 1) > 0;
  if (!arrow.left.has_cross && signs.skip("oO", 1) == 0) signs.skip_slant();
  arrow.left.has_head = signs.skip_head("<");
  if (arrow.left.has_head) signs.skip("_", 1);
  std::size_t dashes = signs.skip("-");
  const std::string style = text::lower_case(signs.take_bracket("[", "#dpbhnstDPBHNST", ']'));
  dashes += signs.skip("-");
  if (signs.sees(">", 1)) signs.skip("_", 1);
  arrow.right.has_head = signs.skip_head(">");
  signs.skip_slant();
  const auto has_style = [&](std::string_view word) { return style.find(word) != std::string::npos; };
  arrow.is_hidden = has_style("hidden");
  arrow.is_dotted = !arrow.is_hidden && (dashes > 1 || has_style("dashed") || has_style("dotted"));
  text.take(text.text().size() - signs.rest().size());
  return dashes > 0;
}

bool accept_edge(text::Cursor& text) { return text.accept("[") || text.accept("]") || text.accept("?"); }

// From the right party to the end of the line.
std::optional<ArrowLine> with_ending(ArrowLine arrow, text::Cursor text) {
  if (text.text().starts_with("[[") || !arrow.left.party || !accept_edge(text)) arrow.right.party = take_party(text);
  const bool has_both = arrow.left.party && arrow.right.party;
  const bool has_cross = arrow.left.has_cross || arrow.right.has_cross;
  if (!arrow.left.party && !arrow.right.party) return std::nullopt;
  if (!arrow.left.has_head && !arrow.right.has_head && !(has_both && has_cross)) return std::nullopt;
  while (has_both && text.accept("&")) {
    const text::Cursor name = take_party_name(text);
    if (name.empty()) return std::nullopt;
    arrow.multicast.push_back({name});
  }
  arrow.right.anchor = take_anchor(text);
  arrow.activation = text.take(text.text().find_first_not_of("+-*!")).text();
  if (text.accept("#")) text.take_name();
  skip_stereotypes_and_links(text);
  if (!text.empty() && !text.accept(":")) return std::nullopt;
  arrow.label = text.text();
  return arrow;
}

}  // namespace

text::Cursor take_party_name(text::Cursor& text) {
  const std::string_view all = text.text();
  const Position position = text.position();
  const std::size_t opening = quote_at(all);
  if (opening == 0) return {text.take_name(".@"), position};
  for (std::size_t end = opening; end < all.size(); ++end) {
    if (const std::size_t closing = quote_at(all.substr(end))) {
      text.take(end + closing);
      return {all.substr(opening, end - opening), position};
    }
  }
  return text.take(0);
}

std::optional<PartyName> take_party(text::Cursor& text) {
  const text::Cursor first = take_party_name(text);
  if (first.empty()) return std::nullopt;
  text::Cursor rest = text;
  if (!rest.accept_word("as")) return PartyName{first};
  const bool is_shown_last = quote_at(rest.text()) > 0;
  const text::Cursor second = take_party_name(rest);
  if (second.empty()) return PartyName{first};
  text = rest;
  return is_shown_last ? PartyName{first, second.text()} : PartyName{second, first.text()};
}

std::optional<text::Cursor> take_anchor(text::Cursor& text) {
  text::Cursor rest = text;
  if (!rest.accept("{")) return std::nullopt;
  const text::Cursor name = rest.take_until("}");
  if (!rest.accept("}")) return std::nullopt;
  text = rest;
  return name;
}

void skip_stereotypes_and_links(text::Cursor& text) {
  while (text.text().starts_with("<<") || text.text().starts_with("[[")) {
    const std::size_t end = text.text().find(text.peek() == '<' ? ">>" : "]]");
    if (end == std::string_view::npos) return;
    text.take(end + 2);
  }
}

std::optional<ArrowLine> parse_arrow(text::Cursor text) {
  ArrowLine arrow;
  arrow.anchor = take_anchor(text);
  if (!accept_edge(text)) arrow.left.party = take_party(text);
  arrow.left.anchor = take_anchor(text);
  const std::string_view from_shaft = text.text();
  if (!take_shaft(text, arrow)) return std::nullopt;
  // In `A ->x B` the cross is a head, while `A ->x : hello` goes to x.
  const Signs mark(text.text());
  const std::string_view taken = from_shaft.substr(0, from_shaft.size() - text.text().size());
  if (mark.sees("oxOX") && mark.sees(" \t[]?", 1) && text::trimmed(taken) == taken && !taken.ends_with(')')) {
    ArrowLine marked = arrow;
    marked.right.has_cross = mark.sees("xX");
    text::Cursor rest = text;
    rest.take(1);
    std::optional<ArrowLine> whole = with_ending(std::move(marked), rest);
    if (whole && (whole->right.party || mark.sees("[]?", 1))) return whole;
  }
  return with_ending(std::move(arrow), text);
}

}  // namespace taut::read::sequence
