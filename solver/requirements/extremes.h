// The least and the greatest value of a difference, each as an upper end: the least is that of the negated difference.
// Minus infinity stands for no value.
#pragma once

#include <array>

#include "msg/moves.h"
#include "tcsp/observer.h"

namespace taut {

inline constexpr std::array kExtremes{Extreme::least, Extreme::greatest};

inline std::size_t index_of(Extreme extreme) { return static_cast<std::size_t>(extreme); }

// The pair whose difference is to be as great as it can be.
inline Pair toward(Extreme extreme, Pair pair) { return extreme == Extreme::greatest ? pair : pair.reversed(); }

inline Cut end_of(const IntervalSet& values, Extreme extreme) {
  if (values.empty()) return Cut::minus_infinity();
  return extreme == Extreme::greatest ? values.hull().high : values.hull().low.mirror();
}

// The values at or next to an extreme. For one that is endless, those beyond the set.
inline IntervalSet near_extreme(Cut end, Extreme extreme, const IntervalSet& set) {
  if (end == Cut::minus_infinity()) return {};
  const Cut border = end_of(set, extreme);
  const IntervalSet near = end.finite() ? at_end(Interval::up_to(end), end)
                                        : Interval{border.finite() ? Cut::above(border.value()) : kZero, end};
  return extreme == Extreme::greatest ? near : near.negated();
}

}  // namespace taut
