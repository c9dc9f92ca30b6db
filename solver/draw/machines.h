// The reachable states of communicating machines, as a graph.
#pragma once

#include "draw/graphviz.h"
#include "machines/checks.h"

namespace taut::draw {

// States with a deadlock or an unspecified reception, or that are stuck, are marked.
DotGraph reachability_graph(const machines::System& system, const std::vector<machines::ReachedState>& states);

}  // namespace taut::draw
