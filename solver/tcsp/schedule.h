// Turns a scenario into concrete times: the earliest that are not negative, in the fewest decimal places tried.
#pragma once

#include <variant>

#include "base/time.h"
#include "tcsp/network.h"

namespace taut {

// Point p happens at times[p] / 10^places ticks. Places are needed only to stay off open ends.
struct Schedule {
  std::vector<Int128> times;
  int places = 0;

  [[nodiscard]] Int128 length(Pair pair) const { return times[pair.to] - times[pair.from]; }
  [[nodiscard]] std::string text(Int128 length, const Scale& scale) const {
    return decimal_text(length, scale.exponent() - places);
  }
  [[nodiscard]] std::string text(Pair pair, const Scale& scale) const { return text(length(pair), scale); }
  [[nodiscard]] bool is_in(Int128 length, const IntervalSet& set) const;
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
