#include "tcsp/windows.h"

#include "generators/generators.h"
#include "msc/timing.h"
#include "msg/building/specification.h"
#include "read/z120.h"
#include "support/answers.h"
#include "tcsp/sliding.h"
#include "tcsp/witnessing.h"
#include "verify/schedule.h"

namespace taut::test {
namespace {

TEST(Windows, AgreeWithTheSearchOverTheWholeNetwork) {
  std::set<bool> verdicts;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 4U});
    const generators::Recipe recipe{.seed = seed,
                                    .size = 130,
                                    .pieces = 1 + (seed % 3),
                                    .instances = 3,
                                    .noise = seed < 8 ? 0U : 5U,
                                    .open_ends = seed % 4 == 0};
    const msg::Specification specification(read::read_z120(generators::planted_chart(recipe)));
    const msc::Rules rules{specification.declarations(), specification.bounds()};
    msc::Timing timing(rules);
    timing.add(*specification.chart(msg::DiagramId(0)), specification.chart(msg::DiagramId(0))->visual());
    const Network& network = timing.problem.network;
    tcsp::Targets whole;
    for (const tcsp::Use& use : timing.problem.uses) whole.add(use.pair, specification.bounds().sets[use.written]);
    tcsp::Targets windowed = whole;
    const tcsp::Strip strip = tcsp::Strip::lay_out(network, whole.pairs).value();

    const bool consistent = tcsp::witness_ranges(network, whole, control);

    verdicts.insert(consistent);
    ASSERT_EQ(tcsp::tighten_by_windows(strip, windowed, control), consistent);
    ASSERT_TRUE(!consistent || windowed.values == whole.values);
    const std::optional<Scenario> scenario = tcsp::slide_to_scenario(strip, control);
    ASSERT_EQ(scenario.has_value(), consistent);
    ASSERT_TRUE(!scenario || verify::meets(network, tcsp::checked_schedule(network, *scenario, control)));
  }
  EXPECT_EQ(verdicts.size(), 2);
}

TEST(Windows, StretchesPassTheMessagesOfOneSweepAndFindTimingsThatFitTogether) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 4U});
    const generators::Recipe recipe{
        .seed = seed, .size = 2100, .pieces = 2, .instances = 3, .open_ends = seed % 4 == 0};
    const msg::Specification specification(read::read_z120(generators::planted_chart(recipe)));
    const msc::Rules rules = specification.rules();
    msc::Timing timing(rules);
    timing.add(*specification.chart(msg::DiagramId(0)), specification.chart(msg::DiagramId(0))->visual());
    Network& network = timing.problem.network;
    // A deadline over all of it, which is out of reach or does not bind.
    if (seed % 3 > 0) network.add({PointId(0), PointId(4199)}, Interval::closed(0, seed % 3 == 1 ? 2000 : 100'000));
    const tcsp::Strip strip = tcsp::Strip::lay_out(network, {}).value();
    ASSERT_GT(strip.stretches().size(), 1);
    Scenario scenario = network.hulls();

    const std::optional<tcsp::Messages> relaxed = tcsp::pass_messages(strip, strip.stretches(), scenario, control);

    ASSERT_TRUE(relaxed == tcsp::pass_messages(strip, std::array{tcsp::Window{0, strip.size()}}, scenario, control));
    if (!relaxed) ++seen["fails"];
    if (!relaxed || !tcsp::slide_in_stretches(strip, *relaxed, scenario, control)) continue;
    ASSERT_TRUE(verify::meets(network, tcsp::checked_schedule(network, scenario, control)));
    ++seen["holds"];
  }
  EXPECT_EQ(seen.size(), 2);
}

TEST(Windows, ALongChartIsReportedAlikeOnAnyNumberOfThreads) {
  const std::string chart = generators::planted_chart({.size = 9000, .pieces = 1});
  const write::Report one = tightened(chart, on_threads(1));
  const write::Report many = tightened(chart, on_threads(4));
  const auto before_statistics = [](const std::string& json) { return json.substr(0, json.find("statistics")); };

  ASSERT_EQ(one.answer.verdict, Verdict::holds);
  EXPECT_TRUE(write::to_text(one, {}) == write::to_text(many, {}));
  EXPECT_TRUE(before_statistics(write::to_json(one)) == before_statistics(write::to_json(many)));
}

TEST(Windows, ALocalConflictOfALongNetworkIsIrreducibleHoweverHardTheRestWas) {
  constexpr std::size_t kPoints = 6000;
  Network network(kPoints);
  const IntervalSet step(std::vector{Interval::closed(1, 1), Interval::closed(3, 3), Interval::closed(7, 7)});
  const auto between = [](std::size_t from, std::size_t to) { return Pair{PointId(from), PointId(to)}; };
  for (std::size_t point = 1; point < kPoints; ++point) network.add(between(point - 1, point), step.pieces());
  for (std::size_t point = 4; point < kPoints; ++point)
    network.add(between(point - 4, point), Interval::closed(12, 18));
  // Three odd steps have no even sum.
  const ConstraintId culprit = network.add(between(5000, 5003), Interval::closed(10, 10));
  Control control;
  ASSERT_FALSE(tcsp::find_scenario(network, control));
  control.count({.conflicts = 1'000'000});

  const explain::Conflict conflict =
      explain::find_conflict(network, std::vector<bool>(network.size()), explain::kUsualConflictBudget, control);

  EXPECT_TRUE(conflict.irreducible);
  EXPECT_THAT(conflict.constraints, ElementsAre(5000, 5001, 5002, culprit));
}

}  // namespace
}  // namespace taut::test
