// What the paths from a node of a flat graph still hold, as far as requirements depend on it.
#include "msg/flat.h"

namespace taut {
namespace {

// Of each timer that the chart has, the kind of its first event.
std::map<TimerId, Event::Kind> first_timer_events(const OrderedChart& ordered) {
  std::map<TimerId, Event::Kind> kinds;
  const std::vector<Event>& events = ordered.chart().events;
  for (const Dag::Vertex id : ordered.visual().dag.sequence()) {
    if (id < events.size() && events[id].timer.valid()) kinds.try_emplace(events[id].timer, events[id].kind);
  }
  return kinds;
}

void add_closable(const FlatNode& node, std::set<Slot>& slots) {
  for (const FlatNode::Tie& tie : node.ties) slots.insert({tie.slot.kind, tie.slot.id});
  for (const LinkId link : node.ended) slots.insert({Slot::Kind::link, link});
  if (node.chart == nullptr) return;
  for (const Chart::LinkEnd& end : node.chart->chart().links) slots.insert({Slot::Kind::link, end.link});
  for (const Event& event : node.chart->chart().events) {
    if (event.timer.valid()) slots.insert({Slot::Kind::timer, event.timer});
  }
}

}  // namespace

// Walks back from each timeout to the nodes that hold the timer's previous event.
void FlatGraph::find_timeouts() {
  std::map<const OrderedChart*, std::map<TimerId, Event::Kind>> firsts{{nullptr, {}}};
  std::map<TimerId, std::vector<Digraph::Vertex>> timeouts;
  for (Digraph::Vertex node = 0; node < nodes_.size(); ++node) {
    const auto [known, is_new] = firsts.try_emplace(nodes_[node].chart);
    if (is_new) known->second = first_timer_events(*nodes_[node].chart);
    for (const auto& [timer, kind] : known->second) {
      if (kind == Event::Kind::timeout && shape_.reachable(node)) timeouts[timer].push_back(node);
    }
  }
  std::vector<TimerId> walked_for(nodes_.size());
  for (auto& [timer, todo] : timeouts) {
    while (!todo.empty()) {
      const Digraph::Vertex node = todo.back();
      todo.pop_back();
      for (const Digraph::ArcIndex arc : shape_.leaving(node, Direction::backward)) {
        const Digraph::Vertex before = shape_.arcs()[arc].from;
        if (std::exchange(walked_for[before], timer) == timer) continue;
        if (firsts[nodes_[before].chart].contains(timer)) {
          nodes_[before].may_time_out.push_back(timer);
        } else {
          todo.push_back(before);
        }
      }
    }
  }
}

// These are the strong components that no arc leaves: the final node, dead ends, and loops without an exit.
void FlatGraph::find_endings() {
  std::vector<bool> is_left(nodes_.size());
  for (const auto [from, to] : shape_.arcs()) {
    if (shape_.reachable(from) && shape_.component(from) != shape_.component(to))
      is_left[shape_.component(from)] = true;
  }
  std::map<std::uint32_t, std::shared_ptr<std::set<Slot>>> closable;
  for (Digraph::Vertex node = 0; node < nodes_.size(); ++node) {
    if (!shape_.reachable(node) || is_left[shape_.component(node)]) continue;
    std::shared_ptr<std::set<Slot>>& slots = closable[shape_.component(node)];
    if (!slots) slots = std::make_shared<std::set<Slot>>();
    if (shape_.on_cycle(node)) add_closable(nodes_[node], *slots);
    nodes_[node].closable = slots;
  }
}

}  // namespace taut
