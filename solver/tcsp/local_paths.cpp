#include "tcsp/local_paths.h"

#include "dbm/central.h"

namespace taut::tcsp {

std::optional<LocalPaths> LocalPaths::of(const Network& network, const Control& control) {
  const std::vector<Edge> edges = edges_of(network.hulls());
  const dbm::Weights weights = dbm::Weights::dense(network.points());
  const std::optional<std::vector<Int128>> times = dbm::central_times(network.points(), edges, weights, control);
  if (!times) return std::nullopt;
  const auto make = [&]<class Word>(Word /*type*/) {
    const auto weigh = [&](Cut bound) { return weights.of<Word>(bound); };
    return LocalPaths(weights, dbm::SlackGraph<Word>({times->begin(), times->end()}, edges, weigh));
  };
  // A time, and the slack of a path, are within a few times the extent.
  const Int128 range = (network.extent() + network.points()) * weights.of(Cut::above(1));
  return range < kMaxTicks / 64 ? make(Ticks()) : make(Int128());
}

// The bound on the pair, or `most` if that is less. No path is as long as a quarter of the word's range.
template <class Word>
Cut LocalPaths::bound(dbm::SlackGraph<Word>& graph, Pair pair, Cut most) const {
  constexpr Int128 kFar = Int128{1} << ((8 * sizeof(Word)) - 3);
  const auto limit = static_cast<Word>(std::clamp(weights_.of(most), -kFar, kFar));
  const Word distance = graph.distance(pair, limit, graph.kNoLabel, [](PointId, auto, auto) {});
  return distance < limit ? weights_.cut(distance) : most;
}

Work LocalPaths::cost(const Targets& targets, Work most) {
  constexpr std::size_t kSamples = 128;
  const std::size_t samples = std::min(kSamples, targets.size());
  Work sum = 0;
  std::size_t taken = 0;
  for (; taken < samples && sum * targets.size() / samples <= most; ++taken) {
    const std::size_t target = ((2 * taken) + 1) * targets.size() / (2 * samples);
    if (targets.values[target].empty()) continue;
    const Interval hull = targets.values[target].hull();
    for (const Edge edge : {Edge::upper(targets.pairs[target], hull), Edge::lower(targets.pairs[target], hull)}) {
      const auto work = [&](auto& graph) {
        bound(graph, {edge.from, edge.to}, edge.bound);
        return graph.work();
      };
      sum += std::visit(work, graph_);
    }
  }
  return sum * targets.size() / std::max<std::size_t>(taken, 1);
}

void LocalPaths::tighten(Targets& targets, Control& control) {
  constexpr std::size_t kChunk = 512;
  const auto cut_down = [&](auto& graph, std::size_t chunk) {
    for (std::size_t target = chunk * kChunk; target < std::min(targets.size(), (chunk + 1) * kChunk); ++target) {
      control.check();
      IntervalSet& values = targets.values[target];
      if (values.empty()) continue;
      const Pair pair = targets.pairs[target];
      const auto [low, high] = values.hull();
      values.remove({bound(graph, pair, high), high});
      values.remove({low, bound(graph, pair.reversed(), low.mirror()).mirror()});
    }
  };
  std::vector<std::optional<Graph>> copies(control.workers().size());
  control.workers().for_each((targets.size() + kChunk - 1) / kChunk, [&](std::size_t chunk) {
    std::optional<Graph>& copy = copies[control.workers().slot()];
    if (!copy && copies.size() > 1) copy = graph_;
    std::visit([&](auto& graph) { cut_down(graph, chunk); }, copy ? *copy : graph_);
  });
}

}  // namespace taut::tcsp
