// What the paths from a node of a flat graph still hold.
#include "msg/building/flat.h"

namespace taut::msg {
namespace {

// Of each timer that the chart has, the kind of its first event.
std::map<msc::TimerId, msc::Event::Kind> first_timer_events(const msc::OrderedChart& ordered) {
  std::map<msc::TimerId, msc::Event::Kind> kinds;
  const std::vector<msc::Event>& events = ordered.chart().events;
  for (const msc::Dag::Vertex id : ordered.visual().dag.sequence()) {
    if (id < events.size() && events[id].timer.valid()) kinds.try_emplace(events[id].timer, events[id].kind);
  }
  return kinds;
}

void add_closable(const FlatNode& node, std::set<msc::Slot>& slots) {
  for (const FlatNode::Tie& tie : node.ties) slots.insert({tie.slot.kind, tie.slot.id});
  for (const msc::LinkId link : node.ended) slots.insert({msc::Slot::Kind::link, link});
  if (node.chart == nullptr) return;
  for (const msc::Chart::LinkEnd& end : node.chart->chart().links) slots.insert({msc::Slot::Kind::link, end.link});
  for (const msc::Event& event : node.chart->chart().events) {
    if (event.timer.valid()) slots.insert({msc::Slot::Kind::timer, event.timer});
  }
}

}  // namespace

void FlatGraph::find_rounds() {
  for (std::uint32_t index = 0; index < folds_.size(); ++index) {
    nodes_[folds_[index].tail].on_round = index;
    static_cast<void>(shape_.seek(folds_[index].tail, explore::Direction::backward, [&](explore::Digraph::Vertex node) {
      if (!folds_[index].contains(node)) return explore::Digraph::Meeting::stop;
      if (!nodes_[node].on_round) nodes_[node].on_round = index;
      return explore::Digraph::Meeting::pass;
    }));
  }
}

// Walks back from each timeout to the nodes that hold the timer's previous event.
void FlatGraph::find_timeouts() {
  std::map<const msc::OrderedChart*, std::map<msc::TimerId, msc::Event::Kind>> firsts{{nullptr, {}}};
  std::map<msc::TimerId, std::vector<explore::Digraph::Vertex>> timeouts;
  for (explore::Digraph::Vertex node = 0; node < nodes_.size(); ++node) {
    const auto [known, is_new] = firsts.try_emplace(nodes_[node].chart);
    if (is_new) known->second = first_timer_events(*nodes_[node].chart);
    for (const auto& [timer, kind] : known->second) {
      if (kind == msc::Event::Kind::timeout && shape_.reachable(node)) timeouts[timer].push_back(node);
    }
  }
  const auto has_events = [&](const Fold& fold, msc::TimerId timer) {
    return std::ranges::any_of(std::span(nodes_).subspan(fold.gate, fold.tail - fold.gate),
                               [&](const FlatNode& node) { return firsts[node.chart].contains(timer); });
  };
  std::vector<msc::TimerId> walked_for(nodes_.size());
  for (auto& [timer, todo] : timeouts) {
    while (!todo.empty()) {
      const explore::Digraph::Vertex node = todo.back();
      todo.pop_back();
      for (const explore::Digraph::ArcIndex arc : shape_.leaving(node, explore::Direction::backward)) {
        const explore::Digraph::Vertex before = shape_.arcs()[arc].from;
        if (std::exchange(walked_for[before], timer) == timer) continue;
        if (const Fold* fold = fold_ended_by(before); fold != nullptr && has_events(*fold, timer))
          has_timeout_across_rounds_ = true;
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
  std::map<std::uint32_t, std::shared_ptr<std::set<msc::Slot>>> closable;
  for (explore::Digraph::Vertex node = 0; node < nodes_.size(); ++node) {
    if (!shape_.reachable(node) || is_left[shape_.component(node)]) continue;
    std::shared_ptr<std::set<msc::Slot>>& slots = closable[shape_.component(node)];
    if (!slots) slots = std::make_shared<std::set<msc::Slot>>();
    if (shape_.on_cycle(node)) add_closable(nodes_[node], *slots);
    nodes_[node].closable = slots;
  }
}

}  // namespace taut::msg
