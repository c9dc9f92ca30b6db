// The search over frontiers against the list of paths, on graphs whose loops run under open spans and timers.
#include "msg/timed/paths.h"

#include "generators/generators.h"
#include "msg/timed/questions.h"
#include "read/z120.h"
#include "support/answers.h"

namespace taut::test {
namespace {

struct Twins {
  explicit Twins(std::uint64_t seed)
      : text(generators::tangled_graph(
            {.seed = seed, .size = 3 + (seed % 3), .pieces = 1 + (seed % 2), .open_ends = seed % 4 > 1})),
        specification(read::read_z120(text)),
        control({.threads = std::array{1U, 2U, 16U}[seed / 3 % 3]}),
        graph(specification, specification.document().roots.at(0), msg::FlatGraph::Reading::visual, control) {}

  std::string text;
  msg::Specification specification;
  Control control;
  msg::FlatGraph graph;
  msg::Options shallow{.depth = 2};
  msg::Options deep{.depth = 12};
};

TEST(Paths, VerdictsAgreeWhereverTheListHasOne) {
  std::map<std::pair<bool, Verdict>, int> seen;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Twins twins(seed);
    SCOPED_TRACE(twins.text);
    for (const bool weakly : {false, true}) {
      const Verdict listed = (weakly ? msg::check_some_run_in_turn : msg::check_all_paths_in_turn)(
                                 twins.graph, twins.shallow, twins.control)
                                 .verdict;
      const evidence::TimedAnswer merged = (weakly ? msg::check_weakly_consistent : msg::check_consistent)(
          twins.specification, twins.deep, twins.control);
      ASSERT_TRUE(listed == Verdict::unknown || merged.verdict == listed) << weakly;
      ++seen[{weakly, merged.verdict}];
    }
  }
  for (const bool weakly : {false, true}) {
    EXPECT_GT((seen[{weakly, Verdict::holds}]), 10);
    EXPECT_GT((seen[{weakly, Verdict::fails}]), 3);
  }
}

TEST(Paths, TighteningHasTheValuesOfTheListedRuns) {
  int equal_despite_loops = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Twins twins(seed);
    SCOPED_TRACE(twins.text);
    const evidence::Tightening listed = msg::tighten_runs_in_turn(twins.graph, twins.shallow, twins.control);
    const evidence::Tightening merged = msg::tighten_diagrams(twins.specification, twins.deep, twins.control);
    for (std::size_t index = 0; index < listed.values.size(); ++index) {
      ASSERT_TRUE((listed.values[index] - merged.values[index]).empty()) << index;
    }
    if (listed.answer.verdict == Verdict::unknown) {
      equal_despite_loops += merged.values == listed.values ? 1 : 0;
    } else {
      ASSERT_EQ(merged.answer.verdict, listed.answer.verdict);
      ASSERT_TRUE(merged.values == listed.values);
    }
  }
  EXPECT_GT(equal_despite_loops, 15);
}

TEST(Paths, AGeneratedProtocolIsProperAndConsistentOnAnyThreads) {
  const std::string text = generators::protocol_graph({.size = 60});
  EXPECT_EQ(ask(text).answer.verdict, Verdict::holds);
  EXPECT_EQ(tight(text), tight(text, on_threads(16)));
}

}  // namespace
}  // namespace taut::test
