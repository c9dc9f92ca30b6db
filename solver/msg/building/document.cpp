#include "msg/building/document.h"

namespace taut::msg {

std::vector<DiagramId> parts_of(const Diagram& diagram) {
  if (const auto* parallel = std::get_if<Parallel>(&diagram.body)) return parallel->operands;
  std::vector<DiagramId> parts;
  if (const auto* graph = std::get_if<Graph>(&diagram.body)) {
    for (const Graph::Node& node : graph->nodes) {
      if (node.target.valid()) parts.push_back(node.target);
    }
  }
  return parts;
}

DiagramId Document::add_sequence(const std::vector<DiagramId>& parts, Position position) {
  Graph graph;
  NodeId last = Graph::kInitial;
  for (const DiagramId part : parts) last = graph.add_after(last, {.position = position, .target = part});
  graph.add_after(last, {.position = position, .is_final = true});
  return add({"", position, std::move(graph)});
}

DiagramId Document::add_choice(const std::vector<DiagramId>& parts, Position position) {
  Graph graph;
  const NodeId end = graph.add({.position = position, .is_final = true});
  for (const DiagramId part : parts)
    graph.add_after(Graph::kInitial, {.position = position, .target = part, .next = {end}});
  return add({"", position, std::move(graph)});
}

DiagramId Document::add_repetition(DiagramId part, Repetition repetition, Position position) {
  Graph graph;
  const NodeId node =
      graph.add_after(Graph::kInitial, {.position = position, .target = part, .repetition = repetition});
  graph.add_after(node, {.position = position, .is_final = true});
  return add({"", position, std::move(graph)});
}

void find_roots(Document& document) {
  const std::size_t count = document.diagrams.size();
  std::vector<bool> referred(count);
  for (const Diagram& diagram : document.diagrams) {
    for (const DiagramId part : parts_of(diagram)) referred[part] = true;
  }
  std::vector<bool> covered(count);
  const auto add_root = [&](DiagramId root) {
    document.roots.push_back(root);
    for (std::vector<DiagramId> todo{root}; !todo.empty();) {
      const DiagramId id = todo.back();
      todo.pop_back();
      if (covered[id]) continue;
      covered[id] = true;
      std::ranges::copy(parts_of(document.diagrams[id]), std::back_inserter(todo));
    }
  };
  for (std::size_t id = 0; id < count; ++id) {
    if (!referred[id]) add_root(DiagramId(id));
  }
  for (std::size_t id = 0; id < count; ++id) {
    if (!covered[id]) add_root(DiagramId(id));
  }
}

}  // namespace taut::msg
