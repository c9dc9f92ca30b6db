// How often each loop can go round in a row in any run, by squaring the relation of one round.
//
// A round is every path from the loop's head back to it, inner loops included. The head has one location for each set
// of open timers and spans, so the relation is a matrix. Where it has too many pieces, or an inner loop keeps adding
// some, a zone around them takes their place: the bound then still holds, but may not be reached.
#pragma once

#include "msg/timed/runs.h"
#include "msg/timed/surroundings.h"

namespace taut::msg {

// The loops that are found to have a bound.
std::vector<evidence::LoopBounds::Head> loop_bounds(const Runs& runs, Control& control);

// The same for counted loops, from the nodes that some run may pass.
std::vector<evidence::LoopBounds::Counted> counted_loop_bounds(const FlatGraph& graph,
                                                               std::span<const explore::Digraph::Vertex> used,
                                                               const Surroundings& surroundings);

}  // namespace taut::msg
