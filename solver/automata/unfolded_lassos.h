// Lassos by way of the unfolding, which merges all orders of concurrent events that the watcher cannot tell apart.
//
// The watched configurations are the first graph of lassos.h. A loop is sought from one of them, at equal dates. The
// stem then gets dates under which that loop can follow, and these give the order of its events.
#pragma once

#include "automata/lassos.h"
#include "automata/sight.h"

namespace taut::automata {

// As `LassoSearch::find`, for a network without an obstacle to its unfolding. The sight has all that the watcher reads.
// The limits must be symmetric: a configuration stands for those that it cuts off only up to simulation, which would
// lose their deadlocks.
std::optional<Lasso> find_unfolded_lasso(const Watcher& watcher, const Sight& sight, std::int64_t period,
                                         const Tables& tables, Control& control);

}  // namespace taut::automata
