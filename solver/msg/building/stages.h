// Cuts a long graph into stages, which can be analysed apart.
//
// A stage ends at a node that every path to a later one passes, and after which nothing is open on any path. The future
// can then be delayed at will, so all that two stages tell each other is whether a timing gets through.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

struct Stage {
  std::vector<explore::Digraph::Vertex> nodes{};  // ascending
  explore::Digraph::Vertex entry = 0;             // the exit of the stage before, or the start
  std::optional<explore::Digraph::Vertex> exit{};
};

// Each but the last has at least so many nodes. Empty if the graph cannot be cut.
std::vector<Stage> find_stages(const FlatGraph& graph, std::size_t fewest_nodes);

}  // namespace taut::msg
