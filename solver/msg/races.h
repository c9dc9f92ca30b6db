// Whether a graph or a chart is free of races: first without its timing, and then with it for the races that remain.
#pragma once

#include "msg/flat.h"

namespace taut {

// The graph is read in causal order.
Answer check_races(const FlatGraph& graph, const Settings& settings, Control& control);

}  // namespace taut
