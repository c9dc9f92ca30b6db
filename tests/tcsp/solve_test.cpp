#include <fmt/format.h>

#include "generators/generators.h"
#include "read/tcsp.h"
#include "support/answers.h"
#include "support/enumeration.h"
#include "tcsp/blocks.h"
#include "tcsp/extremes.h"
#include "tcsp/farthest.h"
#include "tcsp/witnessing.h"
#include "verify/schedule.h"

namespace taut::test {
namespace {

read::NetworkFile small_network(std::uint64_t seed) {
  const std::size_t points = 4 + (seed % 4);
  const generators::Recipe recipe{
      .seed = seed, .size = points, .constraints = points + 3, .noise = 20, .open_ends = seed % 3 != 0};
  const std::string more =
      generators::disjunctive_network({.seed = seed, .size = points, .constraints = seed % 3, .open_ends = true});
  return read::read_tcsp(generators::planted_network(recipe) + more);
}

tcsp::Targets all_pairs(const Network& network) {
  tcsp::Targets targets;
  for (std::size_t to = 0; to < network.points(); ++to) {
    for (std::size_t from = 0; from < to; ++from) targets.add({PointId(from), PointId(to)}, IntervalSet::everything());
  }
  return targets;
}

class Solve : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Threads, Solve, testing::Values(1, 2, 16));

TEST_P(Solve, EveryExactMethodAgreesWithEnumeration) {
  Control control({.threads = GetParam()});
  std::size_t consistent = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = small_network(seed).problem.network;
    const auto expected = values_by_enumeration(network, all_pairs(network).pairs);
    consistent += expected ? 1 : 0;
    for (const tcsp::Method method : {tcsp::Method::learning, tcsp::Method::backtracking}) {
      const std::optional<Scenario> scenario = tcsp::find_scenario(network, control, method);
      ASSERT_EQ(scenario.has_value(), expected.has_value());
      ASSERT_TRUE(!scenario || verify::meets(network, tcsp::checked_schedule(network, *scenario, control)));
      tcsp::Targets targets = all_pairs(network);
      ASSERT_EQ(tcsp::tighten(network, targets, control, method), expected.has_value());
      ASSERT_TRUE(!expected || targets.values == *expected);
    }
    tcsp::Targets targets = all_pairs(network);
    ASSERT_EQ(tcsp::witness_ranges(network, targets, control, search::Representation::sparse), expected.has_value());
    ASSERT_TRUE(!expected || targets.values == *expected);
  }
  EXPECT_THAT(consistent, AllOf(testing::Gt(30), testing::Lt(190)));
}

TEST_P(Solve, TheGreatestValueIsThatOfEnumeration) {
  Control control({.threads = GetParam()});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = small_network(seed).problem.network;
    const std::vector<Pair> pairs = all_pairs(network).pairs;
    const auto expected = values_by_enumeration(network, pairs);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const Cut greatest = expected ? (*expected)[index].hull().high : Cut::minus_infinity();
      tcsp::Greatest best;
      const auto improved = [&] {
        EXPECT_TRUE(best.reached <= greatest && greatest <= best.bound && verify::meets(network, best.schedule));
      };
      ASSERT_EQ(tcsp::find_greatest(network, pairs[index], best, improved, control), expected.has_value());
      ASSERT_TRUE(!expected || (best.reached == greatest && best.bound == greatest));
    }
  }
}

TEST(Farthest, BoundsADifferenceAndIsExactWhereItGivesAScenario) {
  const Control control({.threads = 1});
  std::size_t exact = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = small_network(seed).problem.network;
    const std::vector<Pair> pairs = all_pairs(network).pairs;
    const auto expected = values_by_enumeration(network, pairs);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const std::optional<tcsp::Farthest> found = tcsp::find_farthest(network, pairs[index], control);
      const Cut greatest = expected ? (*expected)[index].hull().high : Cut::minus_infinity();
      ASSERT_TRUE(!found || found->bound >= greatest);
      if (!found || !found->scenario) continue;
      ASSERT_TRUE(found->bound == greatest);
      ++exact;
    }
  }
  EXPECT_GT(exact, 100);
}

TEST_P(Solve, ValuesThatAreNotAskedAboutStayPossible) {
  Control control({.threads = GetParam()});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Network network = small_network(seed).problem.network;
    tcsp::Targets targets = all_pairs(network);
    auto expected = values_by_enumeration(network, targets.pairs);
    if (!expected) continue;
    for (std::size_t index = 0; index < targets.size(); ++index) {
      IntervalSet& values = (*expected)[index];
      targets.values[index].remove(values.pieces()[seed % values.pieces().size()]);
      values = values & targets.values[index];
    }
    ASSERT_TRUE(tcsp::tighten(network, targets, control)) << seed;
    ASSERT_TRUE(targets.values == *expected) << seed;
  }
}

TEST_P(Solve, HardNetworksGetTheSameAnswerFromBothTheories) {
  Control control({.threads = GetParam()});
  Control alone({.threads = 1});
  std::set<bool> verdicts;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    const Network network =
        read::read_tcsp(generators::disjunctive_network(
                            {.seed = seed, .size = 28, .constraints = 140 + (6 * seed), .open_ends = seed % 2 == 0}))
            .problem.network;
    const bool consistent = tcsp::search_scenario(network, alone, search::Representation::sparse).has_value();
    ASSERT_EQ(tcsp::find_scenario(network, control).has_value(), consistent);
    verdicts.insert(consistent);
  }
  EXPECT_EQ(verdicts.size(), 2);
}

TEST_P(Solve, MinimalNetworksDoNotDependOnTheThreads) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const std::string text =
        generators::planted_network({.seed = seed, .size = 24, .pieces = 4, .open_ends = seed % 2 == 0});
    ASSERT_EQ(tight(text, on_threads(GetParam())), tight(text, on_threads(64))) << seed;
  }
}

TEST_P(Solve, AGapOfOneConstraintHoldsForAnotherOnTheSamePair) {
  EXPECT_THAT(tight("b - a in [0,9]\nb - a in [0,2]+[4,5]+[7,9]\nc - b in [0]\nc - a in [1,4]", on_threads(GetParam())),
              ElementsAre("[1,2]+[4,4]", "[1,2]+[4,4]", "[0,0]", "[1,2]+[4,4]"));
}

TEST(Conflict, HasNoSolutionAndNoMemberToSpare) {
  Control control({.threads = 1});
  std::size_t seen = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = small_network(seed).problem.network;
    if (values_by_enumeration(network, {})) continue;
    ++seen;
    const explain::Conflict conflict =
        explain::find_conflict(network, std::vector<bool>(network.size()), explain::kUsualConflictBudget, control);
    ASSERT_TRUE(conflict.irreducible);
    ASSERT_FALSE(values_by_enumeration(tcsp::Excerpt(network, conflict.constraints).network, {}));
    for (const ConstraintId spared : conflict.constraints) {
      std::vector<ConstraintId> rest = conflict.constraints;
      std::erase(rest, spared);
      ASSERT_TRUE(values_by_enumeration(tcsp::Excerpt(network, rest).network, {}));
    }
  }
  EXPECT_GT(seen, 10);
}

TEST(Checker, RejectsAScheduleThatTouchesAnOpenEnd) {
  const Network network = read::read_tcsp("b - a in (1,2]").problem.network;
  EXPECT_TRUE(verify::meets(network, {{2, 0}, 0}));
  EXPECT_TRUE(verify::meets(network, {{11, 0}, 1}));
  EXPECT_FALSE(verify::meets(network, {{1, 0}, 0}));
  EXPECT_FALSE(verify::meets(network, {{21, 0}, 1}));
}

TEST(PathConsistency, LeavesValuesThatNoTimingHasAndSaysSo) {
  const char* const text = R"(
    b - a in [0,14]+[16,inf)
    c - a in [0,15]+[21,inf)
    d - a in [0,20]+[21,inf)
    c - b in [0,5]+[16,inf)
    d - b in [0,5]+[21,inf)
    d - c in [0,10]+[16,inf))";
  const write::Report baseline = tightened(text, by_method("path-consistency"));
  EXPECT_EQ(baseline.answer.verdict, Verdict::unknown);
  EXPECT_EQ(values_in(baseline).at(2), "[0,20]+[21,inf)");
  EXPECT_EQ(tight(text).at(2), "[0,19]+[21,inf)");
}

TEST(PathConsistency, IsExactWithoutUnionsAndRefutesWhatItCan) {
  const run::Request request = by_method("path-consistency");
  EXPECT_THAT(tight("b - a in [1,2]\nc - b in [1,2]\nc - a in [0,3]", request), ElementsAre("[1,2]", "[1,2]", "[2,3]"));
  EXPECT_EQ(ask("b - a in [1]+[5]\nc - b in [1]+[5]\nc - a in [3,4]", request).answer.verdict, Verdict::fails);
}

TEST(Blocks, TwoConstraintsOnOnePairStayTogether) {
  std::string text;
  for (int point = 0; point < 60; ++point) {
    for (const char* const set : {"[1,2]+[5,6]", "[2,5]"})
      text += fmt::format("p{} - p{} in {}\n", point + 1, point, set);
  }
  EXPECT_EQ(tight(text), Strings(120, "[2,2]+[5,5]"));
}

TEST(Range, HugeNumbersAreExactOrUnknown) {
  EXPECT_THAT(tight("b - a in [1,100000000000000001]+[200000000000000000]\nc - b in [1]\nmeasure c - a"),
              Contains("[2,100000000000000002]+[200000000000000001,200000000000000001]"));
  EXPECT_EQ(verdict_on("b - a in [999999999999999999]\nc - b in [999999999999999999]"), Verdict::unknown);
}

}  // namespace
}  // namespace taut::test
