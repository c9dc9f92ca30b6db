#include "base/schedule.h"

namespace taut::inline base {

bool Schedule::is_in(Int128 length, const IntervalSet& set) const {
  const auto is_above = [&](Cut cut) {
    return cut.finite() ? length >= (cut.value() * power_of_ten(places)) + (cut.is_above() ? 1 : 0) : cut < kZero;
  };
  return std::ranges::any_of(set.pieces(),
                             [&](Interval piece) { return is_above(piece.low) && !is_above(piece.high); });
}

}  // namespace taut::inline base
