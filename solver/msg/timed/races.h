// Whether a graph or a chart is free of races: first without its timing, and then with it for the races that remain.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

// The graph is read in causal order.
evidence::TimedAnswer check_races(const FlatGraph& graph, const Options& options, Control& control);

}  // namespace taut::msg
