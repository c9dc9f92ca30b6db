// The arithmetic behind a conflict: bounds around a cycle that add up to less than nothing.
//
// Where the conflict rests on gaps in its sets, there is one such cycle for each choice of intervals. The one shown is
// that of the choice which comes closest, found by widening the largest set until there is a solution.
#pragma once

#include "explain/networks.h"

namespace taut::explain {

struct Sum {
  // `bound` is an upper end, or a lower end negated.
  struct Term {
    WrittenId cause;
    Cut bound;
    std::uint64_t times = 1;
  };

  std::vector<Term> terms;
  bool is_closest_choice = false;

  [[nodiscard]] Int128 miss() const;
};

// Nothing if the conflict has only `or` lines, or rests on gaps and is large or not irreducible.
std::optional<Sum> sum_of(const tcsp::Problem& problem, const Conflict& conflict, const Settings& settings,
                          Control& control);

// "at least 1 (line 3) + 2 (line 4) = 3 must fit into at most 2 (line 5): it misses by 1"
std::string shortfall_text(const Sum& sum, const tcsp::Naming& naming);
// What the other terms leave for the one with this cause: "1 (line 3) + 2 (line 4) = 3".
std::string forcing_text(const Sum& sum, WrittenId supposed, bool is_upper, const tcsp::Naming& naming);

// The distance from the set to the nearest times that fit, rounded down to whole ticks. Nothing beyond 2^52 ticks.
std::optional<Ticks> least_miss(const IntervalSet& set, const std::function<bool(const IntervalSet&)>& fits);

}  // namespace taut::explain
