// Which of the values of a difference is the worst for a requirement.
#pragma once

#include <optional>

#include "base/interval_set.h"

namespace taut::explain {

// The worst of a requirement's values: the furthest outside its set or, if there is none, the nearest to leaving it.
// Times are in tenths of a tick, as the worst may lie in the middle of a gap, and missing where they are endless.
struct WorstCase {
  bool is_met = true;
  IntervalSet around{};  // values at or next to it
  std::optional<Int128> value{};
  std::optional<Int128> distance{};
  bool is_reached = true;
  // Whether it is the greatest of the values, or the least. It is neither inside a gap of the required set.
  std::optional<bool> is_greatest{};
};

// `values` is not empty. A lower end of 0 that is kept does not count as near, since most differences cannot be less.
WorstCase worst_case(const IntervalSet& values, const IntervalSet& required);

}  // namespace taut::explain
