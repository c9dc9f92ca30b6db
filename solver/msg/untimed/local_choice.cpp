#include <set>

#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::msg {
namespace {

// For each instance of a chart one of its events that nothing precedes, or else no valid one.
using Initiators = std::map<std::uint32_t, msc::EventId>;

Initiators initiators_of(const msc::OrderedChart& ordered) {
  const msc::Dag& dag = ordered.visual().dag;
  std::vector<bool> follows(dag.size());
  for (const msc::Dag::Vertex vertex : dag.sequence()) {
    for (const msc::Dag::Vertex next : dag.successors(vertex)) follows[next] = true;
  }
  Initiators initiators;
  for (std::size_t id = 0; const msc::Event& event : ordered.chart().events) {
    msc::EventId& first = initiators[event.instance];
    if (!follows[id] && !first.valid()) first = msc::EventId(id);
    ++id;
  }
  return initiators;
}

class ChoiceCheck {
 public:
  explicit ChoiceCheck(const FlatGraph& graph)
      : graph_(graph),
        shape_(graph.shape()),
        ends_(shape_.leading_to([&](explore::Digraph::Vertex node) { return graph[node].is_final; })),
        begins_(shape_.size()) {
    for (const explore::Digraph::Vertex node : first_uses_of_charts(graph))
      initiators_[graph[node].chart] = initiators_of(*graph[node].chart);
  }

  evidence::TimedAnswer run(Control& control) {
    add_beginnings(msc::InstanceId());
    for (std::size_t id = 0; id < graph_.specification().declarations().instances.size(); ++id) {
      control.check();
      add_beginnings(msc::InstanceId(id));
    }
    evidence::TimedAnswer answer;
    std::set<Position> named;
    for (explore::Digraph::Vertex node = 0; node < shape_.size(); ++node) {
      if (begins_[node].size() < 2) continue;
      const Route::Nodes path = shape_.path_to(node);
      evidence::NonLocalChoice choice{graph_.last_named_on(path), {}, Route(path).path(graph_)};
      if (!named.insert(graph_.position_of(choice.node)).second) continue;
      for (const msc::InstanceId instance : begins_[node]) choice.beginnings.push_back(beginning(node, instance));
      answer.merge(evidence::TimedAnswer::with(Verdict::fails, std::move(choice)));
    }
    return answer;
  }

 private:
  // Finds where the instance has a minimal event on the way to a final node. No valid instance stands for a way
  // without events.
  [[nodiscard]] explore::Digraph::Meeting meet(explore::Digraph::Vertex node, msc::InstanceId instance) const {
    if (!ends_[node]) return explore::Digraph::Meeting::stop;
    if (graph_[node].is_final)
      return instance.valid() ? explore::Digraph::Meeting::stop : explore::Digraph::Meeting::find;
    if (graph_[node].chart == nullptr) return explore::Digraph::Meeting::pass;
    const Initiators& initiators = initiators_.at(graph_[node].chart);
    if (!instance.valid())
      return initiators.empty() ? explore::Digraph::Meeting::pass : explore::Digraph::Meeting::stop;
    const auto first = initiators.find(instance);
    if (first == initiators.end()) return explore::Digraph::Meeting::pass;
    return first->second.valid() ? explore::Digraph::Meeting::find : explore::Digraph::Meeting::stop;
  }

  void add_beginnings(msc::InstanceId instance) {
    const std::vector<bool> begins = shape_.leading_to(
        [&](explore::Digraph::Vertex node) { return meet(node, instance) == explore::Digraph::Meeting::find; },
        [&](explore::Digraph::Vertex node) { return meet(node, instance) == explore::Digraph::Meeting::pass; });
    for (explore::Digraph::Vertex node = 0; node < shape_.size(); ++node) {
      const auto arcs = shape_.leaving(node);
      if (arcs.size() > 1 && begins_[node].size() < 2 &&
          std::ranges::any_of(arcs, [&](explore::Digraph::ArcIndex arc) { return begins[shape_.arcs()[arc].to]; }))
        begins_[node].push_back(instance);
    }
  }

  [[nodiscard]] evidence::EventKey beginning(explore::Digraph::Vertex branching, msc::InstanceId instance) const {
    if (!instance.valid()) return {};
    const explore::Digraph::Vertex node = shape_
                                              .seek(branching, explore::Direction::forward,
                                                    [&](explore::Digraph::Vertex next) { return meet(next, instance); })
                                              .value()
                                              .back();
    return graph_[node].chart->chart().events[initiators_.at(graph_[node].chart).at(instance)].key;
  }

  const FlatGraph& graph_;
  const explore::Digraph& shape_;
  std::vector<bool> ends_;
  std::map<const msc::OrderedChart*, Initiators> initiators_;
  std::vector<std::vector<msc::InstanceId>> begins_;  // of each branching, at most two
};

}  // namespace

evidence::TimedAnswer check_local_choice(const FlatGraph& graph, Control& control) {
  require_whole_messages(graph);
  return ChoiceCheck(graph).run(control);
}

}  // namespace taut::msg
