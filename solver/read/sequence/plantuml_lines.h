// What PlantUML does to a file before it parses: it finds the diagrams, joins continued lines and removes comments.
#pragma once

#include "read/sequence/builder.h"

namespace taut::read::sequence {

struct PlantUmlLine {
  enum class Kind : std::uint8_t { statement, comment, leading_comment };

  Kind kind;
  text::Cursor text;
};

// A comment that ends a line comes after that line's statement.
struct PlantUmlSource {
  Position position;
  std::vector<PlantUmlLine> lines{};
  text::Cursor whole{};  // with its `@startuml`
};

// Throws InputError, also for timing outside the diagrams. With `may_be_bare`, a text without `@start` is one diagram.
std::vector<PlantUmlSource> split_plantuml(const text::Cursor& text, Builder& builder, bool may_be_bare);

}  // namespace taut::read::sequence
