// The words that may stand around a requirement, in all formats of charts.
#pragma once

#include "text/scanner.h"

namespace taut::read {

// Behind `require`: a word or a quoted text, and a colon. Empty if there is none.
inline std::string_view read_requirement_name(text::Scanner& scanner) {
  const bool has_name = scanner.peek() == '"' || (scanner.sees_word() && scanner.peek_after_word() == ':');
  if (!has_name) return {};
  const Position position = scanner.position();
  const std::string_view name = scanner.peek() == '"' ? text::trimmed(scanner.phrase()) : scanner.word("");
  if (name.empty()) throw InputError(position, "this name is empty");
  scanner.expect(':');
  return name;
}

inline void give_name(Written& requirement, std::string_view name) {
  if (name.empty()) return;
  requirement.name = name;
  requirement.is_named = true;
}

// Whether `if reached` follows.
inline bool read_if_reached(text::Scanner& scanner, bool is_required) {
  const Position position = scanner.position();
  if (!scanner.sees("if")) return false;
  if (!is_required) throw InputError(position, "only a requirement takes `if reached`");
  scanner.expect("if");
  scanner.expect("reached");
  return true;
}

}  // namespace taut::read
