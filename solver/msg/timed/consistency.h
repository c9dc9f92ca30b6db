// Whether every path of a graph has a timing.
//
// The graph falls into blocks between cuts, which are parallel tasks. A state is all that one path allows at the
// frontier, and a state with more timings than a known one adds nothing. A block is searched in two ways. The first
// takes a bound that falls in each round of a loop to be minus infinity, which can only prove. The second leaps over
// 2^k rounds at a time, and finds failures that lie very deep.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

evidence::TimedAnswer check_all_paths(const FlatGraph& graph, const Options& options, Control& control);

}  // namespace taut::msg
