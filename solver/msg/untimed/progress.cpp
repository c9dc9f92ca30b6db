// Whether the runs of a graph can always go on, and always end.
#include <set>

#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::msg {

evidence::TimedAnswer check_deadlock_free(const FlatGraph& graph, Control& /*control*/) {
  const explore::Digraph& shape = graph.shape();
  const std::vector<bool> goes_on =
      shape.leading_to([&](explore::Digraph::Vertex node) { return graph[node].is_final || graph[node].is_reference; });
  const auto is_stuck = [&](explore::Digraph::Vertex node) {
    return !graph[node].is_final && std::ranges::none_of(shape.leaving(node), [&](explore::Digraph::ArcIndex arc) {
      return goes_on[shape.arcs()[arc].to];
    });
  };
  evidence::TimedAnswer answer;
  std::set<Position> named;
  for (explore::Digraph::Vertex node = 0; node < shape.size(); ++node) {
    // Only the first of several stuck nodes in a row is named.
    const auto enters = [&](explore::Digraph::ArcIndex arc) { return !is_stuck(shape.arcs()[arc].from); };
    if (!shape.reachable(node) || !is_stuck(node) ||
        (node != 0 && std::ranges::none_of(shape.leaving(node, explore::Direction::backward), enters)))
      continue;
    const Route::Nodes path = shape.path_to(node);
    const explore::Digraph::Vertex last = graph.last_named_on(path);
    if (named.insert(graph.position_of(last)).second)
      answer.merge(evidence::TimedAnswer::with(Verdict::fails, evidence::DeadEnd{last, Route(path).path(graph)}));
  }
  return answer;
}

evidence::TimedAnswer check_livelock_free(const FlatGraph& graph, Control& /*control*/) {
  const explore::Digraph& shape = graph.shape();
  const std::vector<bool> ends = shape.leading_to([&](explore::Digraph::Vertex node) { return graph[node].is_final; });
  evidence::TimedAnswer answer;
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
    answer.merge(evidence::TimedAnswer::with(Verdict::fails,
                                             evidence::Livelock{graph.last_named_on(cycle), lasso_of(cycle, graph)}));
  }
  return answer;
}

}  // namespace taut::msg
