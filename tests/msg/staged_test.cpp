// Graphs analysed stage by stage, against the same graphs as a whole.
#include "msg/timed/staged.h"

#include <fmt/format.h>

#include <regex>

#include "generators/generators.h"
#include "msg/timed/consistency.h"
#include "msg/timed/tightening.h"
#include "read/diagrams.h"
#include "read/z120.h"
#include "requirements/protocols.h"
#include "support/answers.h"

namespace taut::test {
namespace {

// Small graphs one after another, which share their instances and timers; or a protocol in frames.
msg::Document graph_in_a_row(std::uint64_t seed, std::string& text) {
  if (seed % 4 == 3) {
    text = std::regex_replace(Protocol(seed, {}).text(),
                              std::regex(R"(\n[^\n]*(require|default)[^\n]*|\n%% taut: after[^\n]*)"), "");
    return read::read_mermaid(text);
  }
  text = "msc row; initial connect A; A: reference main0 seq main1 seq main2 connect Z; Z: final; endmsc;\n";
  for (std::uint64_t part = 0; part < 3; ++part) {
    const std::string own = generators::tangled_graph({.seed = (3 * seed) + part, .size = 3 + (seed % 2), .pieces = 1});
    text += std::regex_replace(own, std::regex(R"(\b(main|first|last|c\d)\b)"), fmt::format("$&{}", part));
  }
  return read::read_z120(text);
}

Strings spelled_loop_bounds(const evidence::Tightening& tightening) {
  Strings all;
  for (const evidence::Timed& own : tightening.answer.evidence) {
    const auto& bounds = std::get<evidence::LoopBounds>(own);
    for (const auto& [loop, used, rounds] : bounds.counted) all.push_back(fmt::format("{}: {}", loop.line, used));
    for (const auto& [node, most] : bounds.heads) all.push_back(fmt::format("node {}: {}", node, most));
  }
  return all;
}

TEST(Stages, HaveTheValuesAndVerdictsOfTheWholeGraph) {
  const msg::Options options{.most_work = kUsualBudget / 100};
  std::map<std::string, std::uint64_t> seen;
  for (std::uint64_t seed = 0; seed < seeds(120); ++seed) {
    std::string text;
    const msg::Specification specification(graph_in_a_row(seed, text));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    Control control({.threads = seed % 3 == 0 ? 4U : 1U});
    try {
      const msg::FlatGraph graph(specification, specification.document().roots.front(), msg::FlatGraph::Reading::visual,
                                 control, seed % 5 == 0 ? evidence::Folding::all : evidence::Folding::none);
      const std::vector<msg::Stage> stages = msg::find_stages(graph, 1);
      if (stages.empty()) continue;
      if (msg::check_all_paths_in_stages(graph, stages, options, control)) {
        ASSERT_NE(msg::check_all_paths(graph, options, control).verdict, Verdict::fails);
        ++seen["consistent"];
      }
      std::array<std::set<Position>, 2> used;
      const auto staged = msg::tighten_in_stages(graph, stages, options, used[0], control);
      const evidence::Tightening whole = msg::tighten_graph(graph, options, used[1], control);
      ++seen[staged ? "tightened" : "left to the whole"];
      if (!staged || whole.answer.verdict == Verdict::unknown) continue;
      ASSERT_EQ(whole.answer.verdict, Verdict::holds);
      ASSERT_EQ(staged->values, whole.values);
      ASSERT_EQ(staged->uses, whole.uses);
      ASSERT_EQ(used[0], used[1]);
      // The bound of an endless loop is not always sharp, and a stage has fewer slots to blur it.
      if (spelled_loop_bounds(*staged) != spelled_loop_bounds(whole)) ++seen["other bounds"];
    } catch (const Undecided&) {
      ++seen["undecided"];
    }
  }
  EXPECT_GT(seen["consistent"], 5);
  EXPECT_GT(seen["tightened"], 20);
  EXPECT_LE(seen["other bounds"], seen["tightened"] / 200);
  EXPECT_GT(seen["left to the whole"], 5);
}

}  // namespace
}  // namespace taut::test
