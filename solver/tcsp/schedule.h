// Turns a scenario into concrete times: the earliest that are not negative, in the fewest decimal places tried.
#pragma once

#include <variant>

#include "tcsp/network.h"

namespace taut {

// Point p happens at times[p] / 10^places ticks. Places are needed only to stay off open ends.
struct Schedule {
  std::vector<Int128> times;
  int places = 0;
};

// Constraints whose chosen intervals cannot all hold, and any fewer of which can.
struct NegativeCycle {
  std::vector<ConstraintId> constraints;
  std::vector<Cut> bounds;  // what each of them adds to the cycle
};

std::variant<Schedule, NegativeCycle> schedule_scenario(std::size_t points, const Scenario& scenario, Control& control);

// The schedule of a scenario of this network that has one. The checker has passed it.
Schedule checked_schedule(const Network& network, const Scenario& scenario, Control& control);

}  // namespace taut
