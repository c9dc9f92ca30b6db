#include "msg/timed/counting.h"

namespace taut::msg {

Counting::Counting(const Automaton& automaton) : automaton_(automaton) {
  for (const Fold& fold : automaton.graph().folds()) tails_[fold.tail];
  for (Automaton::Location location = 0; location < automaton.shape().size(); ++location) {
    const Fold* fold = automaton.graph().fold_ended_by(automaton.node(location));
    if (fold == nullptr) continue;
    tails_[fold->tail].push_back(location);
    own_rounds_[location] = round_at(location, *fold);
    is_faithful_ = is_faithful_ && !own_rounds_[location].empty() && tails_[fold->tail].size() < fold->most;
  }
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
