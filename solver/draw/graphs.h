// A graph of charts as nodes and arcs.
#pragma once

#include "draw/graphviz.h"
#include "draw/marks.h"
#include "msg/building/flat.h"

namespace taut::draw {

DotGraph graph_picture(const msg::FlatGraph& graph, const Marks& marks, std::span<const explore::Digraph::Vertex> path,
                       Ink ink);

}  // namespace taut::draw
