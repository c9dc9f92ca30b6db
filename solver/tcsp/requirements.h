// Requirements: sets that every timing must keep to. Each is decided from the exact values of its difference.
#pragma once

#include "tcsp/observer.h"

namespace taut {

// The worst of a requirement's values: the furthest outside its set or, if there is none, the nearest to leaving it.
// Times are in tenths of a tick, as the worst may lie in the middle of a gap, and missing where they are endless.
struct WorstCase {
  bool is_met = true;
  IntervalSet around{};  // values at or next to it
  std::optional<Int128> value{};
  std::optional<Int128> distance{};
  bool is_reached = true;
};

// `values` is not empty. A lower end of 0 that is kept does not count as near, since most differences cannot be less.
WorstCase worst_case(const IntervalSet& values, const IntervalSet& required);

Answer check_requirements(const Naming& naming, const Watch& watch, Control& control);

}  // namespace taut
