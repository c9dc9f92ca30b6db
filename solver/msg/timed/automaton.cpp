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
      Place next{move.node, move.after, places_[from]->obligations};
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

bool Automaton::is_breakpoint(Place& place, explore::Digraph::ArcIndex arc) const {
  Obligations& due = place.obligations;
  due.pass(graph()[place.node], rules_);
  const explore::Digraph& nodes = graph().shape();
  // A path that stays in one part of a `par` never comes to the others.
  const bool accepts = graph().closes_endless_loop(arc) && due.owed.empty() && graph()[place.node].parallel_depth == 0;
  if (accepts || nodes.component(nodes.arcs()[arc].from) != nodes.component(place.node)) due.owed = due.open;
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
