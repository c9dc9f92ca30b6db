// Whether a route is a path of its graph: it follows the arcs, and has a permitted count of each folded loop.
#pragma once

#include "msg/building/route.h"

namespace taut::msg::checking {

// The route goes from the start, which it need not list. Returns its last node, or rejects it.
explore::Digraph::Vertex require_path(const FlatGraph& graph, const Route& route);

}  // namespace taut::msg::checking
