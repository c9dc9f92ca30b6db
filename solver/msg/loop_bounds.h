// How often each innermost loop can go round in any run, by squaring the relation of all its paths.
#pragma once

#include "msg/runs.h"

namespace taut {

// One remark for each loop that is found to have a bound. The runs are exact.
std::vector<Remark> loop_bounds(const Runs& runs, Control& control);

// The same for counted loops, from the nodes that some run may pass.
std::vector<Remark> counted_loop_bounds(const FlatGraph& graph, std::span<const Digraph::Vertex> used);

}  // namespace taut
