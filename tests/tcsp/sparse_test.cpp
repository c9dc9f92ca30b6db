#include "generators/generators.h"
#include "read/tcsp.h"
#include "support/answers.h"
#include "tcsp/chordal.h"
#include "tcsp/local_paths.h"
#include "tcsp/witnessing.h"

namespace taut::test {
namespace {

// Each constraint's pair, and a few that have none.
tcsp::Targets written_and_far_pairs(const Network& network) {
  tcsp::Targets targets;
  for (const Choice& hull : network.hulls()) targets.add(hull.pair, IntervalSet::everything());
  for (std::size_t point = 1; point < network.points(); point += 37)
    targets.add({PointId(point / 3), PointId(point)}, IntervalSet::everything());
  return targets;
}

TEST(SimpleNetworks, LocalPathsAndChordalSweepsAgreeWithTheClosure) {
  std::set<bool> verdicts;
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 4U});
    const auto write =
        std::array{generators::road_network, generators::hub_network, generators::planted_network}[seed % 3];
    const generators::Recipe recipe{.seed = seed,
                                    .size = 60 + (10 * seed),
                                    .pieces = 1,
                                    .noise = seed % 5 == 0 ? 10U : 0U,
                                    .open_ends = seed % 4 < 2};
    const Network network = read::read_tcsp(write(recipe)).problem.network;
    tcsp::Targets swept = written_and_far_pairs(network);
    tcsp::Targets searched = swept;
    const std::optional<dbm::Zone> closure = tcsp::close_hulls(network, control);
    verdicts.insert(closure.has_value());

    ASSERT_EQ(tcsp::ChordalSweeps(network, swept.pairs, control).tighten(swept, control), closure.has_value());
    std::optional<tcsp::LocalPaths> local = tcsp::LocalPaths::of(network, control);
    ASSERT_EQ(local.has_value(), closure.has_value());
    if (!closure || !local) continue;
    local->tighten(searched, control);

    for (std::size_t index = 0; index < swept.size(); ++index) {
      const IntervalSet expected(closure->range(swept.pairs[index]));
      ASSERT_TRUE(swept.values[index] == expected && searched.values[index] == expected) << index;
    }
  }
  EXPECT_EQ(verdicts.size(), 2);
}

TEST(Unions, LazyDenseAndMixedSearchesWitnessTheSameValues) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 4U});
    const generators::Recipe recipe{
        .seed = seed, .size = 90, .constraints = 125, .pieces = 2, .open_ends = seed % 4 < 2};
    const Network network = read::read_tcsp(seed < 4 ? generators::sparse_network({.seed = seed, .size = 200})
                                                     : generators::planted_network(recipe))
                                .problem.network;
    tcsp::Targets expected = written_and_far_pairs(network);
    ASSERT_TRUE(tcsp::witness_ranges(network, expected, control, search::Representation::sparse));
    for (const auto representation : {search::Representation::dense, search::Representation::automatic}) {
      tcsp::Targets targets = written_and_far_pairs(network);
      ASSERT_TRUE(tcsp::witness_ranges(network, targets, control, representation));
      ASSERT_TRUE(targets.values == expected.values);
    }
  }
}

}  // namespace
}  // namespace taut::test
