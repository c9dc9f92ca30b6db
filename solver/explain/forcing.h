// Why a set was tightened: for each range that it lost, constraints that rule the range out, and timings at its ends.
#pragma once

#include "explain/observer.h"

namespace taut::explain {

// `tight` is exact, and not empty. In a graph the constraints are those of the run that comes nearest to the range.
std::vector<evidence::Evidence> explain_tightening(WrittenId written, const IntervalSet& tight, Observer& observer,
                                                   const tcsp::Naming& naming, const Settings& settings,
                                                   Control& control);

}  // namespace taut::explain
