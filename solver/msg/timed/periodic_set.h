// Sets of times that repeat from some point on, such as 2, 4, 6, ...
#pragma once

#include "evidence/timed.h"

namespace taut::msg {

struct PeriodicSet {
  IntervalSet head{};
  std::optional<evidence::Period> period{};

  friend bool operator==(const PeriodicSet&, const PeriodicSet&) = default;

  // Its values within a set, in the one form that has the shortest period and the earliest pattern, and no period if
  // they are a finite union. Nothing if it takes too many periods before they repeat.
  [[nodiscard]] std::optional<PeriodicSet> simplest_within(const IntervalSet& set) const;
};

IntervalSet moved(const IntervalSet& set, Ticks by);

}  // namespace taut::msg
