// Turns a scenario into concrete times: the earliest that are not negative, in the fewest decimal places tried.
#pragma once

#include <variant>

#include "base/schedule.h"
#include "tcsp/targets.h"
#include "verify/cycle.h"

namespace taut::tcsp {

// Constraints whose chosen intervals cannot all hold, and any fewer of which can.
struct NegativeCycle {
  std::vector<ConstraintId> constraints;
  std::vector<Cut> bounds;  // what each of them adds to the cycle
  std::vector<Pair> pairs;  // the difference that each of those bounds from above

  // For the checker.
  [[nodiscard]] std::vector<verify::CitedEdge> cited() const;
};

// The checker has passed the cycle.
std::variant<Schedule, NegativeCycle> schedule_scenario(std::size_t points, const Scenario& scenario, Control& control);

// The schedule of a scenario of this network that has one. The checker has passed it.
Schedule checked_schedule(const Network& network, const Scenario& scenario, Control& control);

}  // namespace taut::tcsp
