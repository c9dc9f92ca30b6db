// A step of a process, as the searches find it and the checker replays it.
#pragma once

#include "csp/values.h"

namespace taut::csp {

struct Step {
  // An event's label is its value.
  static constexpr Value kHidden = UINT32_MAX;
  static constexpr Value kEnd = UINT32_MAX - 1;
  static constexpr Value kTime = UINT32_MAX - 2;

  Value label;
  Value to;
  Value hidden = Store::kNone;  // the event that a hidden step is, if it is one

  friend auto operator<=>(const Step&, const Step&) = default;
};

}  // namespace taut::csp
