#include "msg/moves.h"

#include "tcsp/projection.h"

namespace taut {

void Move::relate(Control& control) {
  if (!relation.pieces.empty()) return;
  std::vector<PointId> points = inputs;
  points.insert(points.end(), outputs.begin(), outputs.end());
  relation = {inputs.size(), outputs.size(), project(timing.problem.network, points, control)};
  if (relation.pieces.size() <= kMostPiecesToCompose) relation.pieces.merge();
  inverse = relation.inverse();
}

Moves::Moves(const FlatGraph& graph, const Rules& rules, Options options)
    : graph_(graph), rules_(rules), options_(options) {
  for (Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    if (graph[node].chart == nullptr || !graph.shape().reachable(node)) continue;
    if (graph[node].chart->chart().has_absolute_time()) lifetimes_[{Slot::Kind::origin}] = {0, UINT32_MAX};
    for (const Seam& seam : graph[node].order->seams) {
      Lifetime& life = lifetimes_[Slot::of(seam)];
      life = {std::min(life.first, graph.shape().component(node)), std::max(life.last, graph.shape().component(node))};
    }
  }
}

Move& Moves::at(Digraph::Vertex node, const Slots& before) {
  Move*& known = known_[{node, before}];
  if (known != nullptr) return *known;
  known = &moves_.emplace_back(Move{node, Timing(rules_), {}});
  for (const Slot slot : before) known->inputs.push_back(known->timing.frontier[slot] = known->timing.add_point());
  visit(known->timing, graph_[node]);
  choose_outputs(*known);
  return *known;
}

void Moves::choose_outputs(Move& move) const {
  Timing& timing = move.timing;
  for (const auto& [slot, point] : timing.frontier) {
    if (!slot.is_passive()) move.after.push_back(slot);
  }
  if (move.after.empty() && options_.cuts) return;
  const std::uint32_t here = graph_.shape().component(move.node);
  for (const auto& [slot, life] : lifetimes_) {
    const bool is_needed = here < life.last || (here == life.last && graph_.shape().on_cycle(move.node));
    if (life.first <= here && is_needed) move.after.push_back(slot);
  }
  for (const Slot slot : move.after) {
    move.outputs.push_back(timing.add_point());
    const auto held = timing.frontier.find(slot);
    if (held == timing.frontier.end()) continue;
    bool may_be_later = slot.is_passive();
    if (options_.is_yes_or_no && slot.kind == Slot::Kind::span) {
      const std::span<const Interval> pieces = rules_.bounds.sets[slot.id].pieces();
      may_be_later = pieces.size() == 1 && !pieces.front().high.finite();
    }
    timing.problem.add({}, {held->second, move.outputs.back()},
                       may_be_later ? Interval::at_least(0) : Interval::closed(0, 0));
  }
}

void Moves::relate_all(Control& control) {
  control.plan(moves_.size());
  control.workers().for_each(moves_.size(), [&](std::size_t index) {
    moves_[index].relate(control);
    control.advance(1);
  });
}

}  // namespace taut
