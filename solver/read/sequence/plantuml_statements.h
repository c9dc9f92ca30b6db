// Hands out the statements of a PlantUML diagram, and passes over what only decorates it: titles, legends and styles.
#pragma once

#include "read/sequence/plantuml_lines.h"

namespace taut::read::sequence {

// `end note` and `endnote`, with nothing behind.
bool is_end_of(text::Cursor line, std::string_view keywords);

class PlantUmlStatements {
 public:
  using OnComment = std::function<void(const PlantUmlLine&)>;

  PlantUmlStatements(const PlantUmlSource& source, const Builder& builder, OnComment on_comment)
      : source_(source), builder_(builder), on_comment_(std::move(on_comment)) {}

  // Reports the comments before it, and refuses timing within it.
  std::optional<text::Cursor> next();
  [[nodiscard]] std::size_t lines_read() const { return next_; }

  // For a construct of several lines. These return the lines before the one that closes it.
  std::vector<text::Cursor> take_body(Position opened, const std::function<bool(const text::Cursor&)>& closes);
  std::vector<text::Cursor> take_to_end(Position opened, std::string_view keywords);
  void skip_to_line_ending(std::string_view closing, Position opened);

  // Whether this statement is one. Its further lines are then skipped too.
  bool skip_heading(text::Cursor text);
  bool skip_styling(text::Cursor text);

 private:
  const PlantUmlSource& source_;
  const Builder& builder_;
  OnComment on_comment_;
  std::size_t next_ = 0;
};

}  // namespace taut::read::sequence
