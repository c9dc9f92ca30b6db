#include "read/sequence/plantuml_statements.h"

namespace taut::read::sequence {

bool is_end_of(text::Cursor line, std::string_view keywords) {
  if (!text::same_letters(line.text().substr(0, 3), "end")) return false;
  line.take(3);
  return line.accept_any(keywords) && line.empty();
}

std::optional<text::Cursor> PlantUmlStatements::next() {
  while (next_ < source_.lines.size()) {
    const PlantUmlLine& line = source_.lines[next_++];
    if (line.kind == PlantUmlLine::Kind::statement) {
      builder_.expect_no_timing(line.text, "write it on a line of its own, behind `' taut:`");
      return line.text;
    }
    on_comment_(line);
  }
  return std::nullopt;
}

std::vector<text::Cursor> PlantUmlStatements::take_body(Position opened,
                                                        const std::function<bool(const text::Cursor&)>& closes) {
  std::vector<text::Cursor> inside;
  std::size_t depth = 0;  // of the diagrams that are drawn within the text
  while (const std::optional<text::Cursor> line = next()) {
    if (line->sees("{{") && !line->text().ends_with("}}")) ++depth;
    if (depth > 0) {
      depth -= line->text() == "}}" ? 1 : 0;
      continue;
    }
    if (closes(*line)) return inside;
    inside.push_back(*line);
  }
  throw InputError(opened, "this is never closed");
}

std::vector<text::Cursor> PlantUmlStatements::take_to_end(Position opened, std::string_view keywords) {
  return take_body(opened, [&](const text::Cursor& line) { return is_end_of(line, keywords); });
}

void PlantUmlStatements::skip_to_line_ending(std::string_view closing, Position opened) {
  take_body(opened, [&](const text::Cursor& line) { return text::lower_case(line.text()).ends_with(closing); });
}

// PlantUML tries these before messages, so `title -> B` is a title, and only `title->B` a message.
bool PlantUmlStatements::skip_heading(text::Cursor text) {
  const Position position = text.position();
  const bool is_aligned = text.accept_any("left right center");
  for (const std::string_view keyword : {"header", "footer", "title", "legend", "caption", "mainframe"}) {
    const std::string_view behind = text.text().substr(std::min(keyword.size(), text.text().size()));
    if (!behind.empty() && behind.front() != ':' && text::blank_at(behind) == 0) continue;
    if ((is_aligned && !keyword.ends_with("er")) || !text.accept_word(keyword)) continue;
    while (keyword == "legend" && text.accept_any("top bottom left right center")) continue;
    if (text.empty()) take_to_end(position, keyword);
    return true;
  }
  return false;
}

bool PlantUmlStatements::skip_styling(text::Cursor text) {
  const Position position = text.position();
  if (text.accept_any("skinparam skinparamlocked sprite")) {
    if (text.text().find("<svg") != std::string_view::npos && !text.text().ends_with("</svg>"))
      skip_to_line_ending("</svg>", position);
    for (int depth = text.text().ends_with('{') ? 1 : 0; depth > 0; --depth) {
      take_body(position, [&](const text::Cursor& line) {
        depth += line.text().ends_with('{') ? 1 : 0;
        return line.text().starts_with('}') || is_end_of(line, "sprite");
      });
    }
  } else if (text.accept("<style")) {
    if (text.accept(">") && !text.text().ends_with("</style>")) skip_to_line_ending("style>", position);
  } else {
    return text.accept_any(
               "autonumber hide show newpage @newpage autonewpage ignore ignorenewpage scale skin footbox url set "
               "minwidth page rotate !pragma !theme !assume") &&
           text.peek() != '-' && text.peek() != '=';
  }
  return true;
}

}  // namespace taut::read::sequence
