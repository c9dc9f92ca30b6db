#include "dbm/slack_graph.h"

#include "base/random.h"
#include "dbm/zone.h"
#include "support/answers.h"

namespace taut::test {
namespace {

constexpr std::size_t kGraphPoints = 12;

std::optional<dbm::Zone> closure_of(std::span<const Edge> edges) {
  dbm::Zone zone(kGraphPoints);
  for (const Edge edge : edges) zone.restrict(edge);
  return zone.close_plainly() ? std::optional(zone) : std::nullopt;
}

TEST(SlackGraph, AgreesWithAClosureFromScratchAfterEachChange) {
  constexpr Ticks kFar = 1000;
  using Graph = dbm::SlackGraph<Ticks>;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Graph graph(kGraphPoints);
    std::vector<Edge> edges;
    for (int step = 0; step < 80; ++step) {
      if (random.percent(5)) edges.resize(random.below(edges.size() + 1));
      graph.keep(edges.size());
      const auto [from, to] = random.two_below(kGraphPoints);
      const Pair pair{PointId(from), PointId(to)};
      const Cut known = closure_of(edges).value().bound(from, to);
      ASSERT_EQ(graph.distance(pair, kFar, Graph::kNoLabel - 1, [](PointId, Graph::Side, auto) {}),
                known.finite() ? known.value() : kFar);

      const Ticks weight = random.between(-5, 9);
      edges.push_back({pair.from, pair.to, Cut::above(weight)});
      const bool is_added = graph.add(pair, weight, edges.size() - 1, [](PointId, Graph::Side) {});
      ASSERT_EQ(is_added, closure_of(edges).has_value());
      if (!is_added) {
        std::vector<Edge> cycle{edges.back()};
        edges.pop_back();
        graph.for_each_on_cycle([&](Graph::Label label) { cycle.push_back(edges.at(label)); });
        ASSERT_FALSE(closure_of(cycle));
      }
      for (const Edge edge : edges) ASSERT_GE(graph.slack({edge.from, edge.to}, edge.bound.value()), 0);
    }
  }
}

}  // namespace
}  // namespace taut::test
