// The spelling of PlantUML's messages, such as `{a} "Long name" as L o-[#red]>x B & C ++ : text`.
//
// PlantUML tries a line as a message before it tries most keywords, so `else -> B` is one, and `else -> so what` is
// none. Hence nothing here is lenient, and nothing throws.
#pragma once

#include <optional>

#include "text/cursor.h"

namespace taut::read::sequence {

struct PartyName {
  text::Cursor name;
  std::string_view shown{};
};

struct ArrowEnd {
  std::optional<PartyName> party;  // none for the edge of the diagram
  std::optional<text::Cursor> anchor;
  bool has_head = false;
  bool has_cross = false;
};

struct ArrowLine {
  std::optional<text::Cursor> anchor;
  ArrowEnd left;
  ArrowEnd right;
  std::vector<PartyName> multicast;
  bool is_dotted = false;
  bool is_hidden = false;
  std::string_view activation;  // such as `++`
  std::string_view label;
};

// A word, or what stands between quotes. Empty if there is neither.
text::Cursor take_party_name(text::Cursor& text);
// `Name`, `"Long name" as Name`, `Name as "Long name"` or `Long as Name`.
std::optional<PartyName> take_party(text::Cursor& text);
// `{name}`
std::optional<text::Cursor> take_anchor(text::Cursor& text);
// Skips any `<<stereotype>>` and `[[link]]`.
void skip_stereotypes_and_links(text::Cursor& text);

std::optional<ArrowLine> parse_arrow(text::Cursor text);

}  // namespace taut::read::sequence
