#include "msg/building/judging.h"

namespace taut::msg {

bool is_limit(const Specification& specification, WrittenId id) {
  const Written& item = specification.declarations().written[id];
  const IntervalSet& set = specification.bounds().sets[id];
  return item.role == Written::Role::limit && !item.requirement.valid() && !set.empty() && set.hull().high.finite();
}

FlatGraph required_graph(const Specification& specification, DiagramId root, evidence::Folding folding,
                         const Control& control) {
  FlatGraph graph(specification, root, FlatGraph::Reading::required, control, folding);
  if (graph.has_timeout_across_rounds()) return graph.unrolled(control);
  return graph;
}

std::set<WrittenId> limits_on(const FlatGraph& graph) {
  const Specification& specification = graph.specification();
  std::set<WrittenId> limits;
  const auto note = [&](WrittenId id) {
    if (id.valid() && is_limit(specification, id)) limits.insert(id);
  };
  for (explore::Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    if (graph[node].chart == nullptr || !graph.shape().reachable(node)) continue;
    const msc::Chart& chart = graph[node].chart->chart();
    for (const msc::Chart::Constraint& constraint : chart.constraints) note(constraint.written);
    for (const msc::Chart::LinkEnd& end : chart.links) note(specification.declarations().links[end.link].written);
    std::map<msc::TimerId, WrittenId> running;
    for (const msc::Dag::Vertex id : graph[node].chart->visual().dag.sequence()) {
      if (id >= chart.events.size() || !chart.events[id].timer.valid()) continue;
      const msc::Event& event = chart.events[id];
      const WrittenId ended = std::exchange(running[event.timer], event.duration);
      if (event.kind != msc::Event::Kind::timeout) note(ended);
    }
    for (const msc::TimerId timer : graph[node].may_time_out) running.erase(timer);
    for (const auto& [timer, duration] : running) note(duration);
  }
  return limits;
}

msc::Rules judging_rules(const Specification& specification, const Bounds& bounds, msc::Semantics semantics,
                         std::span<const WrittenId> watched) {
  const std::vector<Written>& written = specification.declarations().written;
  msc::Rules rules{specification.declarations(), bounds};
  rules.semantics = semantics;
  rules.watched.resize(written.size());
  for (const WrittenId id : watched) rules.watched[id] = true;
  for (const Written& item : written) {
    const bool is_left_out = item.kind == Written::Kind::absolute ||
                             (item.kind == Written::Kind::relative && item.role == Written::Role::limit);
    rules.ignored.push_back(item.is_measurement() || (semantics == msc::Semantics::least && is_left_out));
  }
  return rules;
}

IntervalSet required_of(WrittenId written, const msc::Rules& rules) {
  const Written& item = rules.declarations.written[written];
  const IntervalSet& set = rules.bounds.sets[written];
  if (item.is_requirement()) return set;
  return Interval::up_to((item.kind == Written::Kind::timer ? msc::until_expiry(set) : set).hull().high);
}

}  // namespace taut::msg
