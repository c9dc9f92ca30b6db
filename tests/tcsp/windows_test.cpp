#include "tcsp/windows.h"

#include "formats/z120.h"
#include "generators/generators.h"
#include "msc/timing.h"
#include "msg/specification.h"
#include "support/answers.h"
#include "tcsp/checker.h"
#include "tcsp/witnessing.h"

namespace taut::test {
namespace {

TEST(Windows, AgreeWithTheSearchOverTheWholeNetwork) {
  std::set<bool> verdicts;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Control control({.threads = seed % 2 == 0 ? 1U : 4U});
    const Recipe recipe{.seed = seed,
                        .size = 130,
                        .pieces = 1 + (seed % 3),
                        .instances = 3,
                        .noise = seed < 8 ? 0U : 5U,
                        .open_ends = seed % 4 == 0};
    const Specification specification(read_z120(planted_chart(recipe)));
    const Rules rules{specification.declarations(), specification.bounds()};
    Timing timing(rules);
    timing.add(*specification.chart(DiagramId(0)), specification.chart(DiagramId(0))->visual());
    const Network& network = timing.problem.network;
    Targets whole;
    for (const auto& [written, pair] : timing.problem.uses) whole.add(pair, specification.bounds().sets[written]);
    Targets windowed = whole;
    const Strip strip = Strip::lay_out(network, whole.pairs).value();

    const bool consistent = witness_ranges(network, whole, control);

    verdicts.insert(consistent);
    ASSERT_EQ(tighten_by_windows(strip, windowed, control), consistent);
    ASSERT_TRUE(!consistent || windowed.values == whole.values);
    const std::optional<Scenario> scenario = slide_to_scenario(strip, control);
    ASSERT_EQ(scenario.has_value(), consistent);
    ASSERT_TRUE(!scenario || meets(network, checked_schedule(network, *scenario, control)));
  }
  EXPECT_EQ(verdicts.size(), 2);
}

}  // namespace
}  // namespace taut::test
