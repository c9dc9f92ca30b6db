#include "msg/timed/automaton.h"

namespace taut::msg {

Automaton::Automaton(const FlatGraph& graph, const msc::Rules& rules, Moves::Options options, bool fairness,
                     Control& control)
    : rules_(rules), moves_(graph, rules, options) {
  const auto number = [&](Place place) {
    const auto [known, is_new] = numbers_.try_emplace(std::move(place), places_.size());
    if (is_new) places_.push_back(&known->first);
    limit("graph-locations").check(places_.size());
    return known->second;
  };
  std::vector<explore::Digraph::Arc> arcs;
  number({});
  for (Location from = 0; from < places_.size(); ++from) {
    control.check();
    for (const explore::Digraph::ArcIndex arc : graph.shape().leaving(node(from))) {
      const Move& move = moves_.at(graph.shape().arcs()[arc].to, slots(from));
      Place next{move.node, move.after, places_[from]->open, places_[from]->owed};
      if (fairness && graph.shape().has_cycle() && is_breakpoint(next, arc)) accepting_.push_back(arcs.size());
      arcs.push_back({from, number(std::move(next))});
      arc_moves_.push_back(&move);
      origins_.push_back(arc);
    }
  }
  set_arcs(std::move(arcs));
  if (options.relates) moves_.relate_all(control);
}

void Automaton::set_arcs(std::vector<explore::Digraph::Arc> arcs) {
  shape_ = explore::Digraph(places_.size(), std::move(arcs));
  std::erase_if(accepting_, [&](explore::Digraph::ArcIndex arc) {
    const auto [from, to] = shape_.arcs()[arc];
    return !shape_.reachable(from) || shape_.component(from) != shape_.component(to);
  });
}

void Automaton::rewire(const std::function<bool(explore::Digraph::ArcIndex)>& keeps, std::span<const Arc> added) {
  std::vector<explore::Digraph::Arc> arcs;
  std::vector<const Move*> moves;
  std::vector<explore::Digraph::ArcIndex> origins;
  std::vector<explore::Digraph::ArcIndex> accepting;
  for (explore::Digraph::ArcIndex arc = 0; arc < arc_moves_.size(); ++arc) {
    if (!keeps(arc)) continue;
    if (std::ranges::binary_search(accepting_, arc)) accepting.push_back(arcs.size());
    arcs.push_back(shape_.arcs()[arc]);
    moves.push_back(arc_moves_[arc]);
    origins.push_back(origins_[arc]);
  }
  for (const auto& [from, to, move] : added) {
    arcs.push_back({from, to});
    moves.push_back(move);
  }
  std::tie(arc_moves_, origins_, accepting_) = std::tuple(std::move(moves), std::move(origins), std::move(accepting));
  set_arcs(std::move(arcs));
}

// Where requirements are judged, only what is assumed must close: a deadline or a timer may be left open for ever.
void Automaton::note_obligations(Place& place) const {
  const auto meet = [&](msc::Slot obligation, bool opens) {
    std::erase(place.open, obligation);
    std::erase(place.owed, obligation);
    if (opens) place.open.insert(std::ranges::lower_bound(place.open, obligation), obligation);
  };
  const auto must_close = [&](WrittenId id) {
    return rules_.waits() ? rules_.enforces(id) : !rules_.declarations.written[id].is_requirement();
  };
  const auto must_stop = [&](WrittenId duration) {
    return !rules_.waits() ||
           (duration.valid() && rules_.declarations.written[duration].role == Written::Role::assumed);
  };
  const FlatNode& passed = graph()[place.node];
  for (const msc::LinkId link : passed.ended) meet({msc::Slot::Kind::link, link}, false);
  if (passed.chart != nullptr) {
    const std::vector<msc::Event>& events = passed.chart->chart().events;
    for (const msc::Dag::Vertex id : passed.chart->visual().dag.sequence()) {
      if (id < events.size() && events[id].timer.valid())
        meet({msc::Slot::Kind::timer, events[id].timer},
             events[id].kind == msc::Event::Kind::start && must_stop(events[id].duration));
    }
    for (const auto& [id, act, event] : passed.chart->chart().links) {
      const msc::Link& link = rules_.declarations.links[id];
      const msc::Slot obligation{msc::Slot::Kind::link, id};
      const bool goes_on = link.kind == msc::Link::Kind::firsts && act != msc::Chart::LinkEnd::Act::ends;
      if (link.is_span() && must_close(link.written) &&
          !(goes_on && std::ranges::binary_search(place.open, obligation)))
        meet(obligation, act == msc::Chart::LinkEnd::Act::opens);
    }
  }
  if (passed.enters) meet({msc::Slot::Kind::top, *passed.enters}, true);
  if (passed.leaves) meet({msc::Slot::Kind::top, *passed.leaves}, false);
  for (const FlatNode::Tie& tie : passed.ties) {
    if (tie.slot.kind != msc::Slot::Kind::gap && must_close(tie.written(rules_.declarations)))
      meet(tie.slot, tie.act == FlatNode::Tie::Act::open);
  }
}

bool Automaton::is_breakpoint(Place& place, explore::Digraph::ArcIndex arc) const {
  note_obligations(place);
  const explore::Digraph& nodes = graph().shape();
  // A path that stays in one part of a `par` never comes to the others.
  const bool accepts =
      graph().closes_endless_loop(arc) && place.owed.empty() && graph()[place.node].parallel_depth == 0;
  if (accepts || nodes.component(nodes.arcs()[arc].from) != nodes.component(place.node)) place.owed = place.open;
  return accepts;
}

std::optional<dbm::Relation> Automaton::along(std::span<const explore::Digraph::ArcIndex> arcs, explore::Direction way,
                                              Control& control) const {
  dbm::Relation result = relation(arcs.front(), way);
  for (const explore::Digraph::ArcIndex arc : arcs.subspan(1)) {
    if (result.pieces.size() > dbm::kMostPiecesToCompose) return std::nullopt;
    result = result.then(relation(arc, way), control);
  }
  return result;
}

}  // namespace taut::msg
