#include "msg/automaton.h"

namespace taut {

Automaton::Automaton(const FlatGraph& graph, const Rules& rules, Moves::Options options, bool fairness,
                     Control& control)
    : moves_(graph, rules, options) {
  const auto number = [&](Place place) {
    const auto [known, is_new] = numbers_.try_emplace(std::move(place), places_.size());
    if (is_new) places_.push_back(&known->first);
    if (places_.size() > 2 * kMostFlatNodes)
      throw Undecided("more than a million combinations of nodes and open timers or spans occur");
    return known->second;
  };
  std::vector<Digraph::Arc> arcs;
  number({});
  for (Location from = 0; from < places_.size(); ++from) {
    control.check();
    for (const Digraph::ArcIndex arc : graph.shape().leaving(node(from))) {
      const Move& move = moves_.at(graph.shape().arcs()[arc].to, slots(from));
      Place next{move.node, move.after, places_[from]->open, places_[from]->owed};
      if (fairness && graph.shape().has_cycle() && settle_debts(next, arc)) accepting_.push_back(arcs.size());
      arcs.push_back({from, number(std::move(next))});
      arc_moves_.push_back(&move);
    }
  }
  shape_ = Digraph(places_.size(), std::move(arcs));
  std::erase_if(accepting_, [&](Digraph::ArcIndex arc) {
    return shape_.component(shape_.arcs()[arc].from) != shape_.component(shape_.arcs()[arc].to);
  });
  moves_.relate_all(control);
}

bool Automaton::settle_debts(Place& place, Digraph::ArcIndex arc) const {
  const auto meet = [&](Slot debt, bool opens) {
    std::erase(place.open, debt);
    std::erase(place.owed, debt);
    if (opens) place.open.insert(std::ranges::lower_bound(place.open, debt), debt);
  };
  const FlatNode& passed = graph()[place.node];
  if (passed.chart != nullptr) {
    const std::vector<Event>& events = passed.chart->chart().events;
    for (const Dag::Vertex id : passed.chart->visual().dag.sequence()) {
      if (id < events.size() && events[id].timer.valid())
        meet({Slot::Kind::timer, events[id].timer}, events[id].kind == Event::Kind::start);
    }
  }
  if (passed.enters) meet({Slot::Kind::top, *passed.enters}, true);
  if (passed.leaves) meet({Slot::Kind::top, *passed.leaves}, false);
  for (const FlatNode::Tie& tie : passed.ties) {
    if (tie.slot.kind == Slot::Kind::span) meet(tie.slot, tie.act == FlatNode::Tie::Act::open);
  }
  const Digraph& nodes = graph().shape();
  const bool accepts = nodes.is_back(arc) && place.owed.empty();
  if (accepts || nodes.component(nodes.arcs()[arc].from) != nodes.component(place.node)) place.owed = place.open;
  return accepts;
}

std::optional<Relation> Automaton::along(std::span<const Digraph::ArcIndex> arcs, Direction way,
                                         Control& control) const {
  Relation result = relation(arcs.front(), way);
  for (const Digraph::ArcIndex arc : arcs.subspan(1)) {
    if (result.pieces.size() > kMostPiecesToCompose) return std::nullopt;
    result = result.then(relation(arc, way), control);
  }
  return result;
}

}  // namespace taut
