// Which nodes of a flat graph stand for a chart with frames, so that a picture can show that chart as one node.
#pragma once

#include "msg/building/flat.h"

namespace taut::draw {

struct FramedNodes {
  explicit FramedNodes(const msg::FlatGraph& graph);

  // The junctions that enter such a chart, each with the reference to it. An operand of a `par` has none.
  std::map<explore::Digraph::Vertex, const msg::Graph::Node*> entrances;
  std::vector<bool> is_inner;  // by vertex: whether it lies behind one of those
};

// Without the `line7` that names a stretch between frames. It may then be empty.
std::string written_name_of(const msg::FlatNode& node);

}  // namespace taut::draw
