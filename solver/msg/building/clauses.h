// What each clause of a graph means: a duration, a gap, or a span and the node at which it opens.
#pragma once

#include "evidence/charts.h"
#include "explore/digraph.h"
#include "msg/building/document.h"

namespace taut::msg {

struct ClauseMeaning {
  enum class Kind : std::uint8_t { duration, gap, span, improper };

  Kind kind;
  Graph::Clause clause;  // a span is turned so that it opens at `node`
  // Of an improper span: what goes wrong, and on which path from the start.
  evidence::ImproperSpan::Fault fault{};
  std::vector<explore::Digraph::Vertex> path{};
};

// Vertices are the nodes.
explore::Digraph shape_of(const Graph& graph);

// A proper clause costs only the nodes that lie between its ends. A run may end within a span that is required, which
// then misses its deadline.
std::vector<ClauseMeaning> interpret_clauses(const Graph& graph, const explore::Digraph& shape,
                                             const msc::Declarations& declarations);

}  // namespace taut::msg
