#include "search/solving.h"

#include <fmt/format.h>

#include "base/random.h"
#include "generators/generators.h"
#include "read/tcsp.h"
#include "search/presolve.h"
#include "support/answers.h"
#include "tcsp/encoding.h"
#include "tcsp/schedule.h"
#include "tcsp/witnessing.h"
#include "verify/schedule.h"

namespace taut::test {
namespace {

using search::Representation;

bool is_consistent(const Network& network, Control& control, Representation representation) {
  const std::optional<Scenario> scenario = tcsp::search_scenario(network, control, representation);
  EXPECT_TRUE(!scenario || verify::meets(network, tcsp::checked_schedule(network, *scenario, control)));
  return scenario.has_value();
}

// Tasks in windows, most of which exclude each other, and some of which follow another.
Network crowded_machine(std::uint64_t seed) {
  Random random(seed);
  const std::size_t tasks = 4 + random.below(4);
  const auto end = [&](Ticks value) { return Cut::beside(value, seed % 3 != 0 || random.percent(50)); };
  Network network(tasks + 1);
  std::vector<Ticks> lengths{0};
  for (std::size_t task = 1; task <= tasks; ++task) {
    lengths.push_back(random.between(1, 6));
    const Ticks release = random.between(0, 4);
    network.add({PointId(0), PointId(task)}, Interval{Cut::below(release), end(release + random.between(4, 20))});
    for (std::size_t other = 1; other < task; ++other) {
      const Pair pair{PointId(other), PointId(task)};
      if (random.percent(5)) network.add(pair, Interval::at_least(lengths[other]));
      const Interval before = Interval::up_to(end(-lengths[task]));
      if (random.percent(92)) network.add(pair, std::array{before, Interval::at_least(lengths[other])});
    }
  }
  return network;
}

TEST(Presolve, AgreesWithThePlainSearchWhereItAnswers) {
  Control control({.threads = 1});
  std::size_t overloaded = 0;
  std::size_t dispatched = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = crowded_machine(seed);
    const bool expected = is_consistent(network, control, Representation::dense);
    const search::Formula formula = tcsp::encode(network);
    const dbm::Weights weights = tcsp::weights_to_decide(network);
    std::optional<search::Facts> facts = search::Facts::of(formula, weights, control);
    if (!facts || search::is_overloaded(formula, weights, *facts, control)) {
      ASSERT_FALSE(expected);
      overloaded += facts ? 1 : 0;
    } else if (const auto times = search::dispatch(formula, weights, std::move(*facts), control)) {
      ASSERT_TRUE(verify::meets(network,
                                tcsp::checked_schedule(network, tcsp::scenario_at(network, weights, *times), control)));
      ++dispatched;
    }
  }
  EXPECT_GT(overloaded, 50);
  EXPECT_GT(dispatched, 50);
}

// The ring has room for any timing of the core, and ties it into one block.
TEST(Regions, AHardCoreInALargeNetworkGetsTheAnswerThatItGetsAlone) {
  std::set<bool> verdicts;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 3U});
    const std::string core = seed < 4 ? generators::job_shop({.seed = seed, .size = 9})
                                      : generators::disjunctive_network({.seed = seed, .size = 35, .open_ends = true});
    Network network = read::read_tcsp(core).problem.network;
    const bool expected = is_consistent(network, control, Representation::dense);
    const IntervalSet step(std::vector{Interval::closed(-900, -1), Interval::closed(2, 900)});
    PointId last(0);
    for (int count = 0; count < 2500; ++count) {
      const PointId next = network.add_point();
      network.add({std::exchange(last, next), next}, step.pieces());
    }
    network.add({last, PointId(1)}, step.pieces());
    ASSERT_EQ(is_consistent(network, control, Representation::automatic), expected);
    verdicts.insert(expected);
  }
  EXPECT_EQ(verdicts.size(), 2);
}

// Each decision here rewrites most of the matrix, so the undo log is dropped several times on the way down.
TEST(DenseTheory, GoesBackBeyondItsLog) {
  constexpr std::uint32_t kPoints = 300;
  constexpr Ticks kLevels = 400;
  constexpr Ticks kWide = Ticks{1} << 40;
  search::Formula formula(kPoints);
  for (std::uint32_t point = 1; point < kPoints; ++point)
    formula.add_fact({PointId(point - 1), PointId(point), Cut::above(kWide)});
  const PointId middle(kPoints / 2);
  std::vector<search::Literal> gaps;
  for (Ticks level = 1; level <= kLevels; ++level)
    gaps.push_back(formula.atom({middle, PointId(middle + 1), Cut::above(kWide - level)}));
  // The whole chain is at least so long.
  std::vector<search::Literal> lengths;
  for (Ticks level = 0; level <= kLevels; ++level)
    lengths.push_back(formula.atom({PointId(kPoints - 1), PointId(0), Cut::above(level - ((kPoints - 1) * kWide))}));
  Control control({.threads = 1});
  const auto theory = search::make_theory(formula, {dbm::Weights::integral(), {}, Representation::dense}, control);
  ASSERT_FALSE(theory->is_lazy());
  for (const search::Literal gap : gaps) {
    theory->push_level();
    ASSERT_TRUE(theory->assume(gap));
  }
  for (const std::size_t level : {399, 300, 299, 120, 3, 1}) {
    theory->pop_to_level(level);
    theory->push_level();
    ASSERT_FALSE(theory->assume(lengths[level - 1])) << level;
    ASSERT_TRUE(theory->assume(lengths[level])) << level;
  }
}

}  // namespace
}  // namespace taut::test
