#include "msg/building/clauses.h"

namespace taut::msg {
namespace {

using Meeting = explore::Digraph::Meeting;

bool is_gap(const Graph& graph, const explore::Digraph& shape, const Graph::Clause& clause) {
  const auto meet = [&](explore::Digraph::Vertex node) {
    if (node == clause.other) return Meeting::find;
    return graph.nodes[node].target.valid() ? Meeting::stop : Meeting::pass;
  };
  return clause.end == Graph::End::bottom && clause.other_end == Graph::End::top &&
         shape.seek(clause.node, explore::Direction::forward, meet);
}

ClauseMeaning interpret_span(const Graph& graph, const explore::Digraph& shape, Graph::Clause clause, bool must_close) {
  // If the two alternate, the one that comes first is the nearer to the start.
  if (shape.distance(clause.other) < shape.distance(clause.node)) {
    clause = {clause.written, clause.other, clause.other_end, clause.node, clause.end};
  }
  const NodeId first = clause.node;
  const NodeId second = clause.other;
  auto walk = shape.seek(first, explore::Direction::forward, [&](explore::Digraph::Vertex node) {
    if (node == second) return Meeting::stop;
    return node == first || (must_close && graph.nodes[node].is_final) ? Meeting::find : Meeting::pass;
  });
  using enum evidence::ImproperSpan::Fault;
  evidence::ImproperSpan::Fault fault = walk && walk->back() == first ? opens_twice : never_closes;
  if (!walk) {
    walk = shape.seek(second, explore::Direction::backward, [&](explore::Digraph::Vertex node) {
      if (node == first) return Meeting::stop;
      return node == second || node == Graph::kInitial ? Meeting::find : Meeting::pass;
    });
    fault = walk && walk->front() == second ? closes_twice : never_opened;
  }
  if (!walk) return {ClauseMeaning::Kind::span, clause};
  std::vector<explore::Digraph::Vertex> path = shape.path_to(walk->front());
  path.insert(path.end(), walk->begin() + 1, walk->end());
  return {ClauseMeaning::Kind::improper, clause, fault, std::move(path)};
}

}  // namespace

explore::Digraph shape_of(const Graph& graph) {
  std::vector<explore::Digraph::Arc> arcs;
  for (explore::Digraph::Vertex from = 0; from < graph.nodes.size(); ++from) {
    for (const NodeId to : graph.nodes[from].next) arcs.push_back({from, to});
  }
  return {graph.nodes.size(), std::move(arcs)};
}

std::vector<ClauseMeaning> interpret_clauses(const Graph& graph, const explore::Digraph& shape,
                                             const msc::Declarations& declarations) {
  std::vector<ClauseMeaning> meanings;
  for (const Graph::Clause& clause : graph.clauses) {
    if (is_gap(graph, shape, clause)) {
      meanings.push_back({ClauseMeaning::Kind::gap, clause});
    } else if (clause.node == clause.other) {
      meanings.push_back({ClauseMeaning::Kind::duration, clause});
    } else {
      meanings.push_back(interpret_span(graph, shape, clause, !declarations.written[clause.written].is_requirement()));
    }
  }
  return meanings;
}

}  // namespace taut::msg
