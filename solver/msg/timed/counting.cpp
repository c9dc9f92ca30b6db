#include "msg/timed/counting.h"

namespace taut::msg {

void add_busy(const Move& move, const Slots& before, std::set<msc::Slot>& busy) {
  const tcsp::Problem& problem = move.timing.problem;
  std::vector<std::uint32_t> mentions(problem.network.points());
  const auto mention = [&](Pair pair) {
    ++mentions[pair.from];
    ++mentions[pair.to];
  };
  for (std::size_t id = 0; id < problem.network.size(); ++id) {
    for (const Term& term : problem.network.terms(ConstraintId(id))) mention(term.pair);
  }
  for (const tcsp::Uses uses : {&tcsp::Problem::required, &tcsp::Problem::missed}) {
    for (const tcsp::Use& use : problem.*uses) mention(use.pair);
  }
  std::ranges::set_symmetric_difference(before, move.after, std::inserter(busy, busy.end()));
  for (std::size_t index = 0; index < move.after.size(); ++index) {
    // The one mention ties the output to the input.
    const PointId held = move.held[index];
    if (!held.valid() || held >= before.size() || before[held] != move.after[index] || mentions[held] > 1)
      busy.insert(move.after[index]);
  }
}

Counting::Counting(const Automaton& automaton) : automaton_(automaton), busy_(automaton.graph().folds().size()) {
  const FlatGraph& graph = automaton.graph();
  for (const Fold& fold : graph.folds()) locations_[fold.gate] = locations_[fold.tail] = {};
  for (Automaton::Location location = 0; location < automaton.shape().size(); ++location) {
    const auto known = locations_.find(automaton.node(location));
    if (known == locations_.end()) continue;
    known->second.push_back(location);
    if (const Fold* fold = graph.fold_ended_by(known->first)) {
      own_rounds_[location] = round_at(location, *fold);
      is_faithful_ = is_faithful_ && !own_rounds_[location].empty() && known->second.size() < fold->most;
    }
  }
  find_busy_slots();
}

void Counting::find_busy_slots() {
  const FlatGraph& graph = automaton_.graph();
  for (explore::Digraph::ArcIndex arc = 0; arc < automaton_.shape().arcs().size(); ++arc) {
    const Move& move = automaton_.move(arc);
    if (const std::optional<std::uint32_t> fold = graph[move.node].on_round)
      add_busy(move, automaton_.slots(automaton_.shape().arcs()[arc].from), busy_[*fold]);
  }
  for (std::size_t inner = 0; inner < busy_.size(); ++inner) {
    if (const std::optional<std::uint32_t> outer = graph[graph.folds()[inner].gate].on_round)
      busy_[*outer].insert(busy_[inner].begin(), busy_[inner].end());
  }
}

std::vector<bool> Counting::idle_slots(const Fold& fold, Automaton::Location location) const {
  const std::set<msc::Slot>& busy = busy_[*automaton_.graph()[fold.tail].fold];
  std::vector<bool> idle;
  for (const msc::Slot slot : automaton_.slots(location)) idle.push_back(!busy.contains(slot));
  return idle;
}

// No arcs if there is no such round.
Counting::Arcs Counting::round_at(Automaton::Location tail, const Fold& fold) const {
  using Meeting = explore::Digraph::Meeting;
  const explore::Digraph& shape = automaton_.shape();
  const auto path = shape.seek(tail, explore::Direction::forward, [&](Automaton::Location location) {
    if (location == tail) return Meeting::find;
    const explore::Digraph::Vertex node = automaton_.node(location);
    return fold.contains(node) && node != fold.tail ? Meeting::pass : Meeting::stop;
  });
  Arcs arcs;
  for (std::size_t index = 1; path && index < path->size(); ++index) {
    arcs.push_back(*std::ranges::find(shape.leaving((*path)[index - 1]), (*path)[index],
                                      [&](explore::Digraph::ArcIndex arc) { return shape.arcs()[arc].to; }));
  }
  return arcs;
}

Counting::Range Counting::rounds_before(explore::Digraph::ArcIndex arc) const {
  const Fold& fold = *fold_before(arc);
  return fold.contains(automaton_.move(arc).node) ? Range{1, fold.most - 1} : Range{fold.least, fold.most};
}

bool Counting::Walk::append(explore::Digraph::ArcIndex arc) {
  const Automaton& automaton = counting_.automaton_;
  const FlatGraph& graph = automaton.graph();
  if (const Fold* fold = counting_.fold_before(arc)) {
    const Arcs& round = counting_.own_rounds_.at(automaton.shape().arcs()[arc].from);
    const std::uint64_t& done = rounds_[*graph[fold->tail].fold];
    for (const std::uint64_t least = counting_.rounds_before(arc).least; done < least;) {
      if (Int128{least - done} * round.size() > most_added_) return false;
      most_added_ -= round.size();
      if (!std::ranges::all_of(round, [&](explore::Digraph::ArcIndex inner) { return append(inner); })) return false;
    }
  }
  arcs.push_back(arc);
  const explore::Digraph::Vertex node = automaton.move(arc).node;
  if (const std::optional<std::uint32_t> fold = graph[node].fold)
    rounds_[*fold] = node == graph.folds()[*fold].tail ? rounds_[*fold] + 1 : 0;
  return true;
}

}  // namespace taut::msg
