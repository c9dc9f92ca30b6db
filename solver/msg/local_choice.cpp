#include <set>

#include "msg/route.h"
#include "msg/untimed.h"

namespace taut {
namespace {

// For each instance of a chart one of its events that nothing precedes, or else no valid one.
using Initiators = std::map<std::uint32_t, EventId>;

Initiators initiators_of(const OrderedChart& ordered) {
  const Dag& dag = ordered.visual().dag;
  std::vector<bool> follows(dag.size());
  for (const Dag::Vertex vertex : dag.sequence()) {
    for (const Dag::Vertex next : dag.successors(vertex)) follows[next] = true;
  }
  Initiators initiators;
  for (std::size_t id = 0; const Event& event : ordered.chart().events) {
    EventId& first = initiators[event.instance];
    if (!follows[id] && !first.valid()) first = EventId(id);
    ++id;
  }
  return initiators;
}

class ChoiceCheck {
 public:
  explicit ChoiceCheck(const FlatGraph& graph)
      : graph_(graph),
        shape_(graph.shape()),
        ends_(shape_.leading_to([&](Digraph::Vertex node) { return graph[node].is_final; })),
        begins_(shape_.size()) {
    for (const Digraph::Vertex node : first_uses_of_charts(graph))
      initiators_[graph[node].chart] = initiators_of(*graph[node].chart);
  }

  Answer run(Control& control) {
    add_beginnings(InstanceId());
    for (std::size_t id = 0; id < graph_.specification().declarations().instances.size(); ++id) {
      control.check();
      add_beginnings(InstanceId(id));
    }
    Answer answer;
    std::set<Position> named;
    for (Digraph::Vertex node = 0; node < shape_.size(); ++node) {
      if (begins_[node].size() < 2) continue;
      const Route::Nodes path = shape_.path_to(node);
      Evidence evidence{.kind = "non-local-choice",
                        .message = "no one instance makes the choice that follows the first of these",
                        .places = {graph_.place_at_end_of(path)}};
      if (!named.insert(evidence.places.front().position).second) continue;
      for (const InstanceId instance : begins_[node]) evidence.places.push_back(beginning(node, instance));
      Route(path).show_in(evidence, graph_);
      answer.merge(Answer::with(Verdict::fails, std::move(evidence)));
    }
    return answer;
  }

 private:
  // Finds where the instance has a minimal event on the way to a final node. No valid instance stands for a way
  // without events.
  [[nodiscard]] Digraph::Meeting meet(Digraph::Vertex node, InstanceId instance) const {
    if (!ends_[node]) return Digraph::Meeting::stop;
    if (graph_[node].is_final) return instance.valid() ? Digraph::Meeting::stop : Digraph::Meeting::find;
    if (graph_[node].chart == nullptr) return Digraph::Meeting::pass;
    const Initiators& initiators = initiators_.at(graph_[node].chart);
    if (!instance.valid()) return initiators.empty() ? Digraph::Meeting::pass : Digraph::Meeting::stop;
    const auto first = initiators.find(instance);
    if (first == initiators.end()) return Digraph::Meeting::pass;
    return first->second.valid() ? Digraph::Meeting::find : Digraph::Meeting::stop;
  }

  void add_beginnings(InstanceId instance) {
    const std::vector<bool> begins =
        shape_.leading_to([&](Digraph::Vertex node) { return meet(node, instance) == Digraph::Meeting::find; },
                          [&](Digraph::Vertex node) { return meet(node, instance) == Digraph::Meeting::pass; });
    for (Digraph::Vertex node = 0; node < shape_.size(); ++node) {
      const auto arcs = shape_.leaving(node);
      if (arcs.size() > 1 && begins_[node].size() < 2 &&
          std::ranges::any_of(arcs, [&](Digraph::ArcIndex arc) { return begins[shape_.arcs()[arc].to]; }))
        begins_[node].push_back(instance);
    }
  }

  [[nodiscard]] Remark beginning(Digraph::Vertex branching, InstanceId instance) const {
    if (!instance.valid()) return {{}, "one way on has no event"};
    const Digraph::Vertex node =
        shape_.seek(branching, Direction::forward, [&](Digraph::Vertex next) { return meet(next, instance); })
            .value()
            .back();
    const Event& event = graph_[node].chart->chart().events[initiators_.at(graph_[node].chart).at(instance)];
    return {event.position, "one way on can begin with " + describe(event, graph_.specification().declarations())};
  }

  const FlatGraph& graph_;
  const Digraph& shape_;
  std::vector<bool> ends_;
  std::map<const OrderedChart*, Initiators> initiators_;
  std::vector<std::vector<InstanceId>> begins_;  // of each branching, at most two
};

}  // namespace

Answer check_local_choice(const FlatGraph& graph, Control& control) {
  require_whole_messages(graph);
  return ChoiceCheck(graph).run(control);
}

}  // namespace taut
