// What a test demands of the clocks, once the integers are known.
#pragma once

#include "automata/system.h"
#include "base/cut.h"

namespace taut::automata {

// In this folder a cut is one of the unfolding, so the bound on a difference has another name.
using DifferenceBound = base::Cut;

// `clock - minus`, or else its negation, lies below `bound`.
struct ClockBound {
  static constexpr std::uint32_t kZeroClock = UINT32_MAX;

  std::uint32_t clock;
  std::uint32_t process;
  bool is_upper;
  DifferenceBound bound;
  std::uint32_t minus = kZeroClock;
};
using ClockBounds = std::vector<ClockBound>;

// Appends one bound, or two for an equation. `sides` has the clocks and the process.
inline void add_comparison(ClockBound sides, Term::Op comparison, std::int64_t constant, ClockBounds& bounds) {
  using Op = Term::Op;
  const auto add = [&](bool is_upper, DifferenceBound bound) {
    bounds.push_back({sides.clock, sides.process, is_upper, bound, sides.minus});
  };
  if (comparison != Op::at_least && comparison != Op::greater)
    add(true, DifferenceBound::beside(constant, comparison != Op::less));
  if (comparison != Op::at_most && comparison != Op::less)
    add(false, DifferenceBound::beside(-constant, comparison != Op::greater));
}

}  // namespace taut::automata
