// Two runs of a graph that a deadline is most likely to tell apart. They are guesses, to be checked.
#pragma once

#include "msg/building/route.h"
#include "msg/timed/automaton.h"

namespace taut::msg {

// The run whose steps are the fastest, with the fewest rounds of each fold, and the one whose steps are the slowest,
// with the most. Neither repeats an endless loop, so there are none if no path ends.
std::vector<Route> extreme_runs(const Automaton& automaton);

}  // namespace taut::msg
