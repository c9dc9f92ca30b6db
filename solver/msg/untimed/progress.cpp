// Whether the runs of a graph can always go on, and always end.
#include <set>

#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::msg {

evidence::Answer check_deadlock_free(const FlatGraph& graph, Control& /*control*/) {
  const explore::Digraph& shape = graph.shape();
  const std::vector<bool> goes_on =
      shape.leading_to([&](explore::Digraph::Vertex node) { return graph[node].is_final || graph[node].is_reference; });
  const auto is_stuck = [&](explore::Digraph::Vertex node) {
    return !graph[node].is_final && std::ranges::none_of(shape.leaving(node), [&](explore::Digraph::ArcIndex arc) {
      return goes_on[shape.arcs()[arc].to];
    });
  };
  evidence::Answer answer;
  std::set<Position> named;
  for (explore::Digraph::Vertex node = 0; node < shape.size(); ++node) {
    // Only the first of several stuck nodes in a row is named.
    const auto enters = [&](explore::Digraph::ArcIndex arc) { return !is_stuck(shape.arcs()[arc].from); };
    if (!shape.reachable(node) || !is_stuck(node) ||
        (node != 0 && std::ranges::none_of(shape.leaving(node, explore::Direction::backward), enters)))
      continue;
    const Route::Nodes path = shape.path_to(node);
    evidence::Evidence evidence{.kind = "deadlock",
                                .message = "from here neither a final node nor another reference can be reached",
                                .places = {graph.place_at_end_of(path)}};
    if (!named.insert(evidence.places.front().position).second) continue;
    Route(path).show_in(evidence, graph);
    answer.merge(evidence::Answer::with(Verdict::fails, std::move(evidence)));
  }
  return answer;
}

evidence::Answer check_livelock_free(const FlatGraph& graph, Control& /*control*/) {
  const explore::Digraph& shape = graph.shape();
  const std::vector<bool> ends = shape.leading_to([&](explore::Digraph::Vertex node) { return graph[node].is_final; });
  evidence::Answer answer;
  std::set<std::uint32_t> components;
  std::set<Position> named;
  for (explore::Digraph::Vertex node = 0; node < shape.size(); ++node) {
    if (!shape.reachable(node) || ends[node] || !graph[node].is_reference || !shape.on_cycle(node) ||
        !components.insert(shape.component(node)).second || !named.insert(graph[node].position).second)
      continue;
    const Route::Nodes cycle = shape
                                   .seek(node, explore::Direction::forward,
                                         [&](explore::Digraph::Vertex next) {
                                           if (next == node) return explore::Digraph::Meeting::find;
                                           return shape.component(next) == shape.component(node)
                                                      ? explore::Digraph::Meeting::pass
                                                      : explore::Digraph::Meeting::stop;
                                         })
                                   .value();
    evidence::Evidence evidence{.kind = "livelock",
                                .message = "no final node can be reached from this cycle",
                                .places = {graph.place_at_end_of(cycle)}};
    show_lasso(cycle, evidence, graph);
    answer.merge(evidence::Answer::with(Verdict::fails, std::move(evidence)));
  }
  return answer;
}

}  // namespace taut::msg
