#include <fmt/format.h>

#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

// The output's text, or the cause of the refusal.
std::string written_back(const std::string& text, run::Request request = {}) {
  const Sandbox box;
  request.output = box.path() / "out";
  const write::Report report = tightened(text, request);
  EXPECT_NE(std::filesystem::exists(*request.output), report.refusal.has_value());
  return report.refusal ? "refused: " + report.refusal->remark.text : box.read("out");
}

TEST(WriteBack, ADefinedValueIsSpelledOutOrRefused) {
  const run::Request defined{.defines = {{"HOP", "4"}}};
  EXPECT_EQ(written_back("const HOP = 30\ny - x in [HOP]\nz - y in [5,6]\nz - x in [0,90]\n", defined),
            "const HOP = 30\ny - x in [4,4]\nz - y in [5,6]\nz - x in [9,10]\n");
  EXPECT_EQ(written_back("y - x in [HOP]\n", defined), "y - x in [4,4]\n");
  EXPECT_THAT(written_back("const HOP = 30\ny - x in [1,2]\nrequire y - x in [0,HOP]\n", defined),
              HasSubstr("would be [0,30] in place of [0,4] without --define"));
  EXPECT_THAT(written_back("y - x in [1,2] or y - x in [HOP]\n", defined), HasSubstr("could not be read"));
}

TEST(WriteBack, ADefinedCountOfRoundsIsNotLost) {
  const std::string text = R"(sequenceDiagram
    %% taut: const N = 2; default delay [1]; default after [0]
    a->>b: open
    %% taut: label first
    loop N times
      b->>a: ask
      a->>b: tell
    end
    b->>a: close
    %% taut: label last; measure first to last)";
  EXPECT_THAT(written_back(text, {.defines = {{"N", "5"}}}), HasSubstr("would take [6,6] in place of [12,12]"));
}

// As drawn, the slow message arrives by 5.
std::string overtaken(std::string_view slow, std::string_view more = "") {
  return fmt::format(
      "sequenceDiagram\np->>r: slow\n%% taut: delay {}; label s\np->>q: go\n%% taut: after [1]; delay [2]; label g\n"
      "q->>r: quick\n%% taut: after [0]; delay [2]\n{}",
      slow, more);
}

TEST(WriteBack, AChartKeepsItsRaceInAWiderSet) {
  const std::string text = overtaken("[3,50]");
  const std::string output = written_back(text);
  EXPECT_THAT(output, HasSubstr("delay [3,50]"));
  EXPECT_THAT(tight(text), Contains("[3,5]"));
  EXPECT_EQ(verdict_on(output, "race-free"), Verdict::fails);
  EXPECT_EQ(tight(output), tight(text));
}

TEST(WriteBack, AGraphThatWouldLoseItsRaceIsRefused) {
  EXPECT_THAT(written_back(overtaken("[3,50]", "opt\nr->>p: bye\nend\n")),
              AllOf(HasSubstr("would not keep the race"), HasSubstr("in quick")));
}

TEST(WriteBack, AWorstCaseIsKept) {
  const std::string text = overtaken("[3,50]", "%% taut: require time s to s [0,10]\n");
  EXPECT_EQ(written_back(text), text);
}

TEST(WriteBack, ADeadlineKeepsItsMarginAndAnAssumptionIsNarrowed) {
  const auto diagram = [](std::string_view assumed) {
    return fmt::format(
        "sequenceDiagram\np->>q: ask\n%% taut: delay [1,2]; label a\nq->>p: tell\n"
        "%% taut: after [3]; delay [1,2]; label t\n%% taut: time a to t [0,40]\n%% taut: assume time a to t {}\n",
        assumed);
  };
  EXPECT_EQ(written_back(diagram("[0,30]")), diagram("[5,7]"));
}

TEST(WriteBack, ALongChartKeepsItsRaces) {
  const std::string text = generators::planted_chart({.size = 60, .pieces = 1});
  const auto races_in = [](const std::string& chart) {
    return std::ranges::count(answer_to(chart, "race-free").evidence, "race", &write::Finding::kind);
  };
  const std::string output = written_back(text);
  EXPECT_NE(output, text);
  EXPECT_EQ(tight(output), tight(text));
  EXPECT_GT(races_in(text), 0);
  EXPECT_EQ(races_in(output), races_in(text));
}

TEST(WriteBack, AnUnusedSetStaysAsGiven) {
  const std::string text = R"(msc m; p: alt begin;
    label a; action fast; action done; time a [1,8]; time a [0,5];
    alt; label b; action slow; action done; time b [7]; time b [2,3];
    alt end; endmsc;)";
  const std::string output = written_back(text);
  EXPECT_THAT(output, AllOf(HasSubstr("time a [1,5]; time a [1,5]"), HasSubstr("time b [7]; time b [2,3]")));
  EXPECT_EQ(tight(output), tight(text));
}

TEST(WriteBack, ALimitLeavesTheSetsAsGiven) {
  const std::string hard = generators::disjunctive_network({.size = 300}) + "x - p0 in [1,2]\nx - p0 in [0,9]\n";
  EXPECT_EQ(written_back(hard, {.resources = {.time_limit = std::chrono::seconds(2)}}), hard);
}

TEST(WriteBack, WhatIsWrittenTightensToItself) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    for (const std::string& text : {generators::planted_network({.seed = seed, .size = 6}),
                                    generators::planted_chart({.seed = seed, .size = 8, .instances = 2}),
                                    generators::protocol_graph({.seed = seed, .size = 5})}) {
      const std::string output = written_back(text);
      EXPECT_EQ(tight(output), tight(text)) << output;
      EXPECT_EQ(written_back(output), output);
    }
  }
}

}  // namespace
}  // namespace taut::test
