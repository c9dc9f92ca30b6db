#include "msg/timed/leaps.h"

namespace taut::msg {

RelationMatrix Leaps::Step::matrix() const {
  if (arc.move->relation.pieces.empty()) return {};
  return {{{arc.from, arc.to}, arc.move->relation}};
}

Leaps::Leaps(Automaton& automaton, Control& control)
    : automaton_(automaton), counting_(automaton), algebra_(automaton.graph().root().position, control) {
  if (automaton.graph().folds().empty()) return;
  for (const Fold& fold : automaton.graph().folds()) {
    bodies_[&fold] = body_of(fold);
    add_leaps(fold, Kind::out);
    const explore::Digraph& nodes = automaton.graph().shape();
    const bool breaks =
        nodes
            .seek(fold.gate, explore::Direction::forward,
                  [&](explore::Digraph::Vertex node) {
                    if (!fold.contains(node) || nodes.leaving(node).empty()) return explore::Digraph::Meeting::find;
                    return node == fold.tail ? explore::Digraph::Meeting::stop : explore::Digraph::Meeting::pass;
                  })
            .has_value();
    if (breaks) add_leaps(fold, Kind::again);
  }
  std::vector<Automaton::Arc> arcs;
  for (const Step& leap : leaps_) arcs.push_back(leap.arc);
  automaton.rewire([&](explore::Digraph::ArcIndex arc) { return is_kept(arc); }, arcs);
}

bool Leaps::is_kept(explore::Digraph::ArcIndex arc) const {
  const explore::Digraph::Vertex node = automaton_.move(arc).node;
  return !automaton_.graph()[node].fold || automaton_.graph().fold_begun_by(node) != nullptr;
}

std::vector<Leaps::Step> Leaps::steps_into(Automaton::Location location, bool ends_round) const {
  std::vector<Step> steps;
  for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(location, explore::Direction::backward)) {
    if (ends_round || is_kept(arc))
      steps.push_back({{automaton_.shape().arcs()[arc].from, location, &automaton_.move(arc)}});
  }
  for (auto [leap, end] = leaps_into_.equal_range(location); leap != end; ++leap) steps.push_back(leap->second);
  return steps;
}

// Backward from the tail. The inner folds have their leaps already.
Leaps::Body Leaps::body_of(const Fold& fold) {
  const FlatGraph& graph = automaton_.graph();
  Body body;
  std::set<std::pair<std::uint64_t, Automaton::Location>> todo;
  const auto cross_into = [&](Automaton::Location location, bool ends_round) {
    for (const Step& step : steps_into(location, ends_round)) {
      const Automaton::Location from = step.arc.from;
      const RelationMatrix rest = ends_round ? step.matrix() : algebra_.product(step.matrix(), body.rests[location]);
      algebra_.add(body.rests[from], rest);
      body.steps.push_back(step);
      // Only leaps lead to the tail of an inner fold, so it comes just after its gate.
      const explore::Digraph::Vertex node = automaton_.node(from);
      const Fold* inner = graph.fold_ended_by(node);
      if (node == fold.gate || node == fold.tail) {
        algebra_.add(body.round, rest);
      } else {
        todo.emplace(inner != nullptr ? (2 * graph.shape().level(inner->gate)) + 1 : 2 * graph.shape().level(node),
                     from);
      }
    }
  };
  for (const Automaton::Location tail : counting_.locations_of(fold.tail)) {
    cross_into(tail, true);
    for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(tail)) {
      const Step step{{tail, automaton_.shape().arcs()[arc].to, &automaton_.move(arc)}};
      if (!fold.contains(step.arc.move->node)) body.way_out.merge(step.matrix());
    }
  }
  while (!todo.empty()) cross_into(todo.extract(std::prev(todo.end())).value().second, false);
  std::ranges::reverse(body.steps);
  return body;
}

void Leaps::add_leaps(const Fold& fold, Kind kind) {
  const Body& body = bodies_.at(&fold);
  RelationMatrix rounds = algebra_.sum_of_powers(body.round, range_of(fold, kind));
  std::erase_if(rounds, [&](const auto& entry) { return automaton_.node(entry.first.first) != fold.gate; });
  for (auto& [ends, relation] : kind == Kind::out ? algebra_.product(rounds, body.way_out) : rounds) {
    Move& move =
        moves_.emplace_back(Move{automaton_.node(ends.second), msc::Timing(automaton_.move(0).timing.rules()), {}});
    move.relation = relation;
    move.inverse = relation.inverse();
    leaps_into_.emplace(ends.second, leaps_.emplace_back(Step{{ends.first, ends.second, &move}, &fold, kind}));
  }
}

}  // namespace taut::msg
