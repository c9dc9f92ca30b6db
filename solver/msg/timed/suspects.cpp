#include "msg/timed/suspects.h"

#include <numeric>

namespace taut::msg {
namespace {

using Vertex = explore::Digraph::Vertex;

// By node, about how long it must take, or the negative of how long it can.
std::vector<Int128> scores_of(const Automaton& automaton, bool is_slow) {
  std::vector<Int128> scores(automaton.graph().shape().size());
  for (explore::Digraph::ArcIndex arc = 0; arc < automaton.shape().arcs().size(); ++arc) {
    const Move& move = automaton.move(arc);
    const std::optional<dbm::Zone> hull = move.relation.pieces.hull();
    Ticks time = 0;
    for (std::size_t input = 0; hull && input < move.inputs.size(); ++input) {
      for (std::size_t output = move.inputs.size(); output < hull->size(); ++output) {
        const Cut end = is_slow ? hull->bound(output, input).mirror() : hull->bound(input, output);
        if (end.finite()) time = std::max(time, end.value());
      }
    }
    scores[move.node] = is_slow ? time : -time;
  }
  return scores;
}

// The path with the greatest score.
std::optional<Route> best_run(const FlatGraph& graph, const std::vector<Int128>& scores, std::uint64_t Fold::* count) {
  const explore::Digraph& shape = graph.shape();
  std::vector<Vertex> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Vertex node) { return shape.level(node); });
  std::vector<Int128> totals(shape.size());
  std::vector<std::optional<Vertex>> parents(shape.size());
  Route::Nodes nodes;
  for (const Vertex node : order) {
    for (const explore::Digraph::ArcIndex arc : shape.leaving(node, explore::Direction::backward)) {
      const Vertex from = shape.arcs()[arc].from;
      if (!shape.is_back(arc) && (!parents[node] || totals[from] > totals[*parents[node]])) parents[node] = from;
    }
    if (!parents[node]) continue;
    totals[node] = totals[*parents[node]] + scores[node];
    if (const Fold* fold = graph.fold_ended_by(node)) {
      const Int128 round = std::clamp<Int128>(totals[node] - totals[fold->gate], -kMaxTicks, kMaxTicks);
      totals[node] = totals[fold->gate] + std::clamp<Int128>(round * (fold->*count), -kMaxTicks, kMaxTicks);
    }
    if (graph[node].is_final) nodes = {node};
  }
  if (nodes.empty()) return std::nullopt;
  while (parents[nodes.back()] != 0) nodes.push_back(parents[nodes.back()].value());
  std::ranges::reverse(nodes);
  return with_rounds(nodes, count, graph);
}

}  // namespace

std::vector<Route> extreme_runs(const Automaton& automaton) {
  std::vector<Route> runs;
  for (const bool is_slow : {false, true}) {
    if (auto run = best_run(automaton.graph(), scores_of(automaton, is_slow), is_slow ? &Fold::most : &Fold::least))
      runs.push_back(std::move(*run));
  }
  return runs;
}

}  // namespace taut::msg
