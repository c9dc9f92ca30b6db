// The words that may follow a requirement's set, in all formats of charts.
#pragma once

#include "text/scanner.h"

namespace taut::read {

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
