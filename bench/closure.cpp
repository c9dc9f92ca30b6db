// All shortest paths: Taut's kernel beside a plain loop, Boost.Graph, and the core's peak rate of vector add and min.
// Each reports relaxations a second.
#include "dbm/closure.h"

#include <benchmark/benchmark.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/floyd_warshall_shortest.hpp>

#include "base/random.h"

namespace taut::bench {
namespace {

template <class Lane>
dbm::Matrix<Lane> complete_graph(std::size_t size) {
  Random random(1);
  dbm::Matrix<Lane> matrix(size);
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; to < size; ++to) matrix.lower(from, to, static_cast<Lane>(random.between(1, 1000)));
  }
  return matrix;
}

template <class Lane, class Close>
void time_closure(benchmark::State& state, Close close_matrix) {
  const dbm::Matrix<Lane> given = complete_graph<Lane>(state.range(0));
  dbm::Matrix<Lane> matrix;
  for ([[maybe_unused]] const auto round : state) {
    state.PauseTiming();
    matrix = given;
    state.ResumeTiming();
    close_matrix(matrix);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0) * state.range(0) * state.range(0));
}

template <class Lane>
void closure_taut(benchmark::State& state) {
  Control control({.threads = static_cast<unsigned>(state.range(1))});
  time_closure<Lane>(state, [&](dbm::Matrix<Lane>& matrix) { benchmark::DoNotOptimize(dbm::close(matrix, control)); });
  state.SetLabel(dbm::best_kernels<Lane>().name);
}

// The compiler gets the same instruction sets as the kernel.
#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
void plain_loop(std::int32_t* cells, std::size_t size, std::size_t stride) {
  for (std::size_t via = 0; via < size; ++via) {
    for (std::size_t from = 0; from < size; ++from) {
      if (from == via) continue;
      std::int32_t* __restrict row = cells + (from * stride);
      const std::int32_t* __restrict onward = cells + (via * stride);
      const std::int32_t first = row[via];
      for (std::size_t to = 0; to < size; ++to) row[to] = std::min(row[to], first + onward[to]);
    }
  }
}

void closure_plain_loop(benchmark::State& state) {
  time_closure<std::int32_t>(
      state, [](dbm::Matrix<std::int32_t>& matrix) { plain_loop(matrix.row(0), matrix.size(), matrix.stride()); });
}

void closure_boost_graph(benchmark::State& state) {
  const boost::adjacency_list<> vertices(state.range(0));
  time_closure<std::int32_t>(state, [&](dbm::Matrix<std::int32_t>& matrix) {
    std::vector<std::int32_t*> rows(matrix.size());
    for (std::size_t from = 0; from < rows.size(); ++from) rows[from] = matrix.row(from);
    boost::floyd_warshall_initialized_all_pairs_shortest_paths(vertices, rows, std::less(), std::plus(),
                                                               dbm::Matrix<std::int32_t>::kNoPath, 0);
  });
}

void closure_peak_rate(benchmark::State& state) {
  dbm::Lanes<std::int32_t> scratch(dbm::kVectorBytes);
  std::uint64_t pairs = 0;
  for ([[maybe_unused]] const auto round : state)
    pairs += dbm::best_kernels<std::int32_t>().spin(1'000'000, scratch.data());
  state.SetItemsProcessed(static_cast<std::int64_t>(pairs));
}

// A core's speed drifts, so the closure and as many relaxations at the peak rate take turns.
void closure_share_of_peak(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  const std::uint64_t size = state.range(0);
  const dbm::Kernels<std::int32_t> kernels = dbm::supported_kernels<std::int32_t>().at(state.range(1));
  const dbm::Matrix<std::int32_t> given = complete_graph<std::int32_t>(size);
  dbm::Matrix<std::int32_t> matrix = given;
  dbm::Lanes<std::int32_t> scratch(dbm::kVectorBytes);
  Control control({.threads = 1});
  std::vector<double> shares;
  for ([[maybe_unused]] const auto round : state) {
    matrix = given;
    const Clock::time_point start = Clock::now();
    benchmark::DoNotOptimize(dbm::close(matrix, control, kernels));
    const Clock::time_point middle = Clock::now();
    kernels.spin(size * size * size / kernels.spin(1, scratch.data()), scratch.data());
    shares.push_back(std::chrono::duration<double>(Clock::now() - middle) / (middle - start));
  }
  std::ranges::sort(shares);
  state.counters["median_share"] = shares[shares.size() / 2];
  state.SetLabel(kernels.name);
}

BENCHMARK(closure_share_of_peak)->ArgsProduct({{2048}, {0, 1}})->ArgNames({"n", "rank"})->Iterations(15);
BENCHMARK(closure_taut<std::int32_t>)->ArgsProduct({{1024, 2048}, {1, 2}})->ArgNames({"n", "threads"})->UseRealTime();
BENCHMARK(closure_taut<std::int64_t>)->Args({1024, 1})->ArgNames({"n", "threads"})->UseRealTime();
BENCHMARK(closure_plain_loop)->Arg(1024)->ArgName("n");
BENCHMARK(closure_boost_graph)->Arg(1024)->ArgName("n");
BENCHMARK(closure_peak_rate)->ThreadRange(1, 2)->UseRealTime();

}  // namespace
}  // namespace taut::bench
