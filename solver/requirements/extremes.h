// The least and the greatest value of a difference, each as an upper end: the least is that of the negated difference.
// Minus infinity stands for no value.
#pragma once

#include <array>

#include "explain/examples.h"
#include "msg/timed/moves.h"

namespace taut::requirements {

inline constexpr std::array kExtremes{msg::Extreme::least, msg::Extreme::greatest};

inline std::size_t index_of(msg::Extreme extreme) { return static_cast<std::size_t>(extreme); }

// The pair whose difference is to be as great as it can be.
inline Pair toward(msg::Extreme extreme, Pair pair) {
  return extreme == msg::Extreme::greatest ? pair : pair.reversed();
}

inline Cut end_of(const IntervalSet& values, msg::Extreme extreme) {
  if (values.empty()) return Cut::minus_infinity();
  return extreme == msg::Extreme::greatest ? values.hull().high : values.hull().low.mirror();
}

// The values at or next to an extreme. For one that is endless, those beyond the set.
inline IntervalSet near_extreme(Cut end, msg::Extreme extreme, const IntervalSet& set) {
  if (end == Cut::minus_infinity()) return {};
  const Cut border = end_of(set, extreme);
  const IntervalSet near = end.finite() ? explain::at_end(Interval::up_to(end), end)
                                        : Interval{border.finite() ? Cut::above(border.value()) : kZero, end};
  return extreme == msg::Extreme::greatest ? near : near.negated();
}

}  // namespace taut::requirements
