#include "verify/schedule.h"

#include "base/time.h"

namespace taut::verify {
namespace {

bool lies_in(Int128 difference, Interval interval, Int128 steps) {
  if (interval.low.finite()) {
    const Int128 low = interval.low.value() * steps;
    if (difference < low || (difference == low && interval.low.is_above())) return false;
  }
  if (interval.high.finite()) {
    const Int128 high = interval.high.value() * steps;
    if (difference > high || (difference == high && !interval.high.is_above())) return false;
  }
  return true;
}

}  // namespace

bool meets(const Network& network, const Schedule& schedule) {
  if (schedule.times.size() != network.points()) return false;
  const Int128 steps = power_of_ten(schedule.places);
  for (std::size_t index = 0; index < network.size(); ++index) {
    bool met = false;
    for (const Term& term : network.terms(ConstraintId(index))) {
      const Int128 difference = schedule.times[term.pair.to] - schedule.times[term.pair.from];
      for (const Interval interval : network.pieces(term)) met = met || lies_in(difference, interval, steps);
    }
    if (!met) return false;
  }
  return true;
}

}  // namespace taut::verify
