#include <random>
#include <sstream>

#include "draw/canvas.h"
#include "draw/pictures.h"
#include "support/graphs.h"
#include "support/sandbox.h"
#include "text/files.h"

namespace taut::test {
namespace {

using testing::ContainsRegex;
using testing::IsSupersetOf;

std::string timed_diagram(std::string_view body, std::string_view deadline) {
  return fmt::format(
      "sequenceDiagram\n%% taut: default delay [1s]; default after [0]\na->>b: ask\n%% taut: label ask\n{}\n"
      "b->>a: done\n%% taut: label done; require time ask to done {}\n",
      body, deadline);
}

// The heights of the dots that mark the ends of brackets.
std::vector<int> ends_in(const std::string& svg) {
  pugi::xml_document document;
  document.load_string(svg.c_str());
  std::vector<int> heights;
  for (const pugi::xpath_node& dot : document.select_nodes("/svg/g[last()]//circle"))
    heights.push_back(dot.node().attribute("cy").as_int());
  return heights;
}

// Of the arrow or timer event with this label.
int height_of(const std::string& svg, const std::string& label) {
  pugi::xml_document document;
  document.load_string(svg.c_str());
  return document.select_node(("//text[.='" + label + "']").c_str()).node().attribute("y").as_int() + 6;
}

TEST(Frames, AreDrawnWithTheirGuardsAndCounts) {
  const Strings texts = texts_in(drawn(
      "sequenceDiagram\nloop up to 3 times\nalt hit\na->>b: x\nelse\npar left\na->>b: y\nand right\na->>c: z\nend\n"
      "end\nbreak fatal\nb->>a: u\nend\nend\nopt rarely\ncritical lock\na->>b: v\nend\nend\nloop\na->>b: w\nend\n"));
  EXPECT_THAT(texts, IsSupersetOf({"loop",
                                   "[up to 3 times]",
                                   "0 to 3 rounds",
                                   "alt",
                                   "[hit]",
                                   "[else]",
                                   "par",
                                   "[left]",
                                   "[right]",
                                   "break",
                                   "[fatal]",
                                   "opt",
                                   "[rarely]",
                                   "critical",
                                   "[lock]",
                                   "any number of rounds",
                                   "x",
                                   "y",
                                   "z",
                                   "u",
                                   "v",
                                   "w"}));
  EXPECT_THAT(texts, Not(Contains(ContainsRegex("line[0-9]"))));
}

TEST(Frames, ShowWhichBranchTheWorstPathTakes) {
  const std::string body = "alt fast\nb->>c: near\nelse slow\nb->>c: far\nc->>b: back\nend";
  const std::string svg = drawn(timed_diagram(body, "[0,3s]"));
  EXPECT_THAT(texts_in(svg, kGrey), AllOf(IsSupersetOf({"[fast]", "near"}), Not(Contains("far"))));
  EXPECT_THAT(texts_in(svg, kPurple), ElementsAre("on the path"));
  EXPECT_EQ(height_of(svg, "on the path"), height_of(svg, "[slow]"));
  EXPECT_THAT(texts_in(svg, kRed),
              IsSupersetOf({"a: require [0,3s]", "ask to done", "violated: the worst case is 4s,"}));
  EXPECT_THAT(ends_in(svg), ElementsAre(height_of(svg, "ask"), height_of(svg, "done")));
}

TEST(Frames, ABranchWithoutEventsCanBeTaken) {
  const std::string svg = drawn(timed_diagram("alt work\nb->>c: x\nc->>b: y\nelse skip\nend", "[3s,9s]"));
  EXPECT_THAT(texts_in(svg, kPurple), ElementsAre("on the path"));
  EXPECT_EQ(height_of(svg, "on the path"), height_of(svg, "[skip]"));
}

TEST(Frames, ATimerEndsInEachBranchAndOnlyOnItsOwnPaths) {
  const std::string start = "%% taut: start T at a [5s] require stopped\n";
  const std::string both = drawn("sequenceDiagram\na->>b: x\n" + start +
                                 "alt\nb->>a: y\n%% taut: stop T at a\nelse\n%% taut: timeout T at a\nend\n");
  EXPECT_THAT(ends_in(both),
              ElementsAre(height_of(both, "start T [5s]"), height_of(both, "stop T"), height_of(both, "timeout T")));
  const std::string apart =
      drawn("sequenceDiagram\nalt\na->>b: x\n" + start + "else\nb->>a: y\n%% taut: stop T at a\nend\n");
  EXPECT_THAT(ends_in(apart), ElementsAre(height_of(apart, "start T [5s]")));
}

TEST(Frames, InlineExpressionsAndReferencesAreDrawnAndAGraphStaysOne) {
  const std::string charts =
      "msc m; p: instance; q: instance;\nall: loop<2,4> begin;\np, q: reference one alt (one seq two);\n"
      "loop end; time [0,99];\nendmsc;\n" +
      round_trip("one", "[1]") + round_trip("two", "[2]");
  const auto has_frames =
      IsSupersetOf({"loop", "2 to 4 rounds", "ref", "one alt (one seq two) over p, q", "[0,99] → [2,99]"});
  EXPECT_THAT(texts_in(drawn(charts)), AllOf(has_frames, Contains("one (line 6)"), Contains("two (line 7)")));
  EXPECT_THAT(texts_in(drawn(graph_of("A: reference m connect F;") + charts)),
              AllOf(has_frames, Contains("A: m"), Not(Contains(HasSubstr("A.")))));
}

TEST(Frames, ALocalEventOfSeveralInstancesHasOneLabel) {
  const std::string svg =
      drawn("msc m; p: instance; q: instance;\nall: condition ready;\nall: condition ready;\nendmsc;");
  EXPECT_THAT(texts_in(svg), Contains("condition ready").Times(2));
}

TEST(Frames, AMessageMayPassAFrame) {
  const std::string svg = drawn(
      "msc m; p: instance; q: instance;\np: out late to q;\nall: opt begin;\np: action a;\nopt end;\nq: in late from "
      "p; endmsc;");
  EXPECT_THAT(texts_in(svg), Contains("late").Times(1));
  EXPECT_THAT(ends_in(svg), testing::IsEmpty());
}

TEST(Frames, NoTwoLabelsOverlap) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const auto words = [&] { return std::string(1 + (random() % 70), 'w'); };
    std::string body;
    int depth = 0;
    for (int line = 0; line < 24; ++line) {
      constexpr std::array kOpenings{"alt ", "opt ", "loop ", "break "};
      const std::uint64_t choice = random() % 8;
      if (choice < kOpenings.size()) body += kOpenings.at(choice) + words() + "\n";
      body += fmt::format("{:c}->>{:c}: {}\n", static_cast<char>('a' + (random() % 4)),
                          static_cast<char>('a' + (random() % 4)), words());
      if (choice == 0) body += "else " + words() + "\n";
      depth += choice < kOpenings.size() ? 1 : 0;
      for (; depth > 0 && (random() % 3 == 0 || line == 23); --depth) body += "end\n";
    }
    expect_no_overlap(drawn("sequenceDiagram\na->>b: x\n%% taut: label x; delay [1s]\n" + body +
                            "b->>a: y\n%% taut: label y; after [2s]; require time x to y [0,9s]\n"),
                      24);
  }
}

TEST(Rounds, AreCountedOnTheirLoop) {
  const std::string svg = drawn(timed_diagram("loop up to 300 times\nb->>c: x\nc->>b: y\nend", "[0,9s]"));
  EXPECT_THAT(texts_in(svg, kPurple), ElementsAre("on the path ×300"));
  EXPECT_THAT(texts_in(svg), Contains("x").Times(1));
}

TEST(Rounds, TheManualHasTodaysPicture) {
  const Sandbox sandbox;
  sandbox.write("data/recipes/retries.mmd", text::read_file(TAUT_SOURCE "/data/recipes/retries.mmd"));
  ASSERT_EQ(sandbox.run("taut draw data/recipes/retries.mmd --define LOSSES=300 -o retries.svg").status, 0);
  EXPECT_EQ(sandbox.read("retries.svg"), text::read_file(TAUT_SOURCE "/docs/retries.svg"));
}

TEST(Rounds, OfAGraphAreDrawnOnce) {
  for (const int rounds : {20, 1'000'000}) {
    const std::string graph =
        graph_of(fmt::format("A: reference loop<{0},{0}> body time [0,{1}]; connect F;", rounds, rounds - 1));
    const Strings texts = texts_in(drawn(graph + round_trip("body", "[1]")));
    EXPECT_THAT(texts, AllOf(Contains(fmt::format("{} rounds", rounds)), Contains("x").Times(1)));
  }
}

TEST(Rounds, AFailureTooLongForAScheduleIsStillNamed) {
  const std::string svg = drawn(text::read_file(TAUT_SOURCE "/data/recipes/retries.mmd"),
                                {.defines = {{"LOSSES", "1000000"}}, .picture = {.to_scale = true}});
  EXPECT_THAT(texts_in(svg, kRed), Contains(HasSubstr("no schedule: violated: the worst case is 300000.2s")));
}

TEST(Rounds, ToScaleKeepTheFirstAndTheLast) {
  const std::string svg =
      drawn(timed_diagram("loop 100 times\nb->>c: x\nc->>b: y\nend", "[0,9s]"), {.picture = {.to_scale = true}});
  EXPECT_THAT(texts_in(svg), AllOf(IsSupersetOf({"1s · b: out x", "98 rounds left out, from 3s to 199s",
                                                 "199s · b: out x", "202s · a: in done", "a: require [0,9s]"}),
                                   Contains(HasSubstr("out x")).Times(2)));
  // Each message takes a second, so all have one slope, on both sides of the break.
  pugi::xml_document document;
  document.load_string(svg.c_str());
  std::vector<int> drops;
  for (const pugi::xpath_node& line : document.select_nodes("/svg/g[last()]//polyline[@stroke='#222222']")) {
    std::istringstream points(line.node().attribute("points").value());
    draw::Spot from;
    draw::Spot to;
    char comma = 0;
    points >> from.x >> comma >> from.y >> to.x >> comma >> to.y;
    if (from.x != to.x && from.y != to.y) drops.push_back(to.y - from.y);
  }
  EXPECT_THAT(drops, AllOf(testing::SizeIs(6), testing::Each(60)));
  expect_no_overlap(svg, 12);
}

}  // namespace
}  // namespace taut::test
