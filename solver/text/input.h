// The text of a file, with the run whose threads may share its reading, and whose limits may end it.
#pragma once

#include <concepts>
#include <string_view>

#include "base/control.h"

namespace taut::text {

struct Input {
  // A text without a run is read to its end.
  template <std::convertible_to<std::string_view> Text>
  Input(const Text& whole, Control* run = nullptr) : text(whole), control(run) {}

  // Throws Stopped. Cursors and scanners do this at each token, so a reader needs it only in its later passes.
  void check() const {
    if (control != nullptr) control->check();
  }

  std::string_view text;
  Control* control;  // must outlive whatever reads the text
};

}  // namespace taut::text
