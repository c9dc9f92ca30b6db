// Tightening large networks without unions: Taut beside a plain P3C in the order of least degree. Reading is not timed.
#include <benchmark/benchmark.h>

#include <ranges>
#include <set>
#include <unordered_map>

#include "generators/generators.h"
#include "read/tcsp.h"
#include "tcsp/solve.h"

namespace taut::bench {
namespace {

class PlainSweeps {
 public:
  explicit PlainSweeps(const Network& network) : neighbours_(network.points()) {
    for (const auto& [pair, values] : network.hulls()) {
      const std::size_t cell = join(pair.from, pair.to);
      lower(cell, values.high.value());
      lower(cell ^ 1, -values.low.value());
    }
    eliminate();
    for (const auto& [via, later] : order_) {
      for_each_triangle(later, [&](std::size_t a, std::size_t b, std::size_t across) {
        lower(across, bounds_[a ^ 1] + bounds_[b]);
        lower(across ^ 1, bounds_[b ^ 1] + bounds_[a]);
      });
    }
    for (const auto& step : order_ | std::views::reverse) {
      for_each_triangle(step.second, [&](std::size_t a, std::size_t b, std::size_t across) {
        lower(a, bounds_[b] + bounds_[across ^ 1]);
        lower(b, bounds_[a] + bounds_[across]);
        lower(a ^ 1, bounds_[across] + bounds_[b ^ 1]);
        lower(b ^ 1, bounds_[across ^ 1] + bounds_[a ^ 1]);
      });
    }
  }

  [[nodiscard]] Interval range(Pair pair) const {
    const std::size_t cell = neighbours_[pair.from].at(pair.to);
    return Interval::closed(-bounds_[cell ^ 1], bounds_[cell]);
  }

 private:
  // Each neighbour, with the cell of the bound toward it. The bound back is in the cell beside that.
  using Later = std::vector<std::pair<std::uint32_t, std::size_t>>;

  void lower(std::size_t cell, Ticks bound) { bounds_[cell] = std::min(bounds_[cell], bound); }

  std::size_t join(std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] = neighbours_[a].try_emplace(b, bounds_.size());
    if (is_new) {
      neighbours_[b][a] = bounds_.size() + 1;
      bounds_.insert(bounds_.end(), 2, kMaxTicks);
    }
    return entry->second;
  }

  void eliminate() {
    std::vector<std::size_t> gone(neighbours_.size());  // how many neighbours, or SIZE_MAX if the point itself is
    const auto turn = [&](std::uint32_t point) { return std::pair(neighbours_[point].size() - gone[point], point); };
    std::set<std::pair<std::size_t, std::uint32_t>> queue;
    for (std::uint32_t point = 0; point < neighbours_.size(); ++point) queue.insert(turn(point));
    while (!queue.empty()) {
      auto& [via, later] = order_.emplace_back(queue.extract(queue.begin()).value().second, Later());
      gone[via] = SIZE_MAX;
      for (const auto& entry : neighbours_[via]) {
        if (gone[entry.first] != SIZE_MAX) later.emplace_back(entry);
      }
      for (const auto& [point, cell] : later) queue.erase(turn(point));
      for_each_triangle(later, [](std::size_t, std::size_t, std::size_t) {});
      for (const auto& [point, cell] : later) {
        ++gone[point];
        queue.insert(turn(point));
      }
    }
  }

  template <class Visit>
  void for_each_triangle(const Later& later, Visit visit) {
    for (auto a = later.begin(); a != later.end(); ++a) {
      for (auto b = a + 1; b != later.end(); ++b) visit(a->second, b->second, join(a->first, b->first));
    }
  }

  std::vector<std::unordered_map<std::uint32_t, std::size_t>> neighbours_;
  std::vector<Ticks> bounds_;
  std::vector<std::pair<std::uint32_t, Later>> order_;
};

void sparse_speed_over_plain(benchmark::State& state, std::string (*write)(const generators::Recipe&),
                             std::size_t size) {
  using Clock = std::chrono::steady_clock;
  const Network network = read::read_tcsp(write({.size = size})).problem.network;
  Control control({.threads = 1});
  std::vector<double> ratios;
  for ([[maybe_unused]] const auto round : state) {
    tcsp::Targets targets;
    for (const Choice& hull : network.hulls()) targets.add(hull.pair, IntervalSet(hull.values));
    const Clock::time_point start = Clock::now();
    tcsp::tighten(network, targets, control);
    const Clock::time_point middle = Clock::now();
    const PlainSweeps plain(network);
    ratios.push_back(std::chrono::duration<double>(Clock::now() - middle) / (middle - start));
    for (std::size_t index = 0; index < targets.size(); ++index) {
      if (targets.values[index] != IntervalSet(plain.range(targets.pairs[index]))) state.SkipWithError("values differ");
    }
  }
  std::ranges::sort(ratios);
  state.counters["median_ratio"] = ratios[ratios.size() / 2];
}

BENCHMARK_CAPTURE(sparse_speed_over_plain, roads, generators::road_network, 40'000)->Iterations(9);
BENCHMARK_CAPTURE(sparse_speed_over_plain, hubs, generators::hub_network, 12'000)->Iterations(9);

}  // namespace
}  // namespace taut::bench
