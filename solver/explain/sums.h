// The arithmetic behind a conflict: bounds around a cycle that add up to less than nothing.
//
// Where the conflict rests on gaps in its sets, there is one such cycle for each choice of intervals. The one shown is
// that of the choice which comes closest, found by widening the largest set until there is a solution.
#pragma once

#include "explain/networks.h"

namespace taut::explain {

// Nothing if the conflict has only `or` lines, or rests on gaps and is large or not irreducible.
// The checker has added the cycle up again; if it rejects that, this throws Undecided.
std::optional<evidence::Sum> sum_of(const tcsp::Problem& problem, const Conflict& conflict, const Options& options,
                                    Control& control);

// The distance from the set to the nearest times that fit, rounded down to whole ticks. Nothing beyond 2^52 ticks.
std::optional<Ticks> least_miss(const IntervalSet& set, const std::function<bool(const IntervalSet&)>& fits);

}  // namespace taut::explain
