#include "draw/pictures.h"

#include "generators/generators.h"

#include "support/graphs.h"

namespace taut::test {
namespace {

TEST(Pictures, ShowGivenAndTightSetsAndMarkAConflict) {
  const auto chart = [](std::string_view deadline) {
    return fmt::format(
        "msc m; p: label a; out x to q; time b [1,2]; in y from q; time a {};\n"
        "q: label b; in x from p; out y to p; time b [3]; out z to env; time b [4,9]; endmsc;",
        deadline);
  };
  EXPECT_THAT(texts_in(drawn(chart("[0,9]"))), Contains("p: [0,9] → [4,9]"));
  EXPECT_THAT(texts_in(drawn(chart("[0,3]")), kRed),
              UnorderedElementsAre(HasSubstr("cannot all hold"), "[1,2]", "q: [3]", "p: [0,3]"));
}

TEST(Pictures, MarkRacesAndFailingPaths) {
  EXPECT_THAT(texts_in(drawn("msc m; p: in a from q; in b from r; q: out a to p; r: out b to p; endmsc;",
                             {.properties = {"race-free"}}),
                       kRed),
              Contains(HasSubstr("can come before")));
  const std::string graph = graph_of("A: reference fast alt slow time [0,3]; connect F;") + round_trip("fast", "[1]") +
                            round_trip("slow", "[7]");
  EXPECT_THAT(texts_in(drawn(graph), kRed), AllOf(Contains("A.slow"), Not(Contains("A.fast"))));
  EXPECT_THAT(drawn(graph, {.picture = {.as_dot = true}}), testing::StartsWith("digraph"));
}

TEST(Pictures, AScheduleIsToScale) {
  pugi::xml_document document;
  document.load_string(drawn("sequenceDiagram\na->>b: x\n%% taut: delay [1s]\nb->>a: y\n%% taut: after [0]; delay [3s]",
                             {.picture = {.to_scale = true}})
                           .c_str());
  Strings arrows;
  for (const pugi::xpath_node& found : document.select_nodes("//path"))
    arrows.emplace_back(found.node().attribute("transform").value());
  EXPECT_THAT(arrows, ElementsAre(HasSubstr(",146)"), HasSubstr(",416)")));
}

TEST(Pictures, UsersTextStaysText) {
  const std::string label = R"(<script>"&amp\N</svg>)";
  for (const std::string& frame : {std::string(), "opt " + label + "\xFF\x01\nb->>a: y\nend"}) {
    const Strings texts = texts_in(drawn(("sequenceDiagram\na->>b: " + label + "\xFF\x01\n").append(frame)));
    EXPECT_EQ(std::ranges::count_if(
                  texts, [&](const std::string& text) { return text.find(label + "\uFFFD?") != std::string::npos; }),
              frame.empty() ? 1 : 2);
  }
}

TEST(Pictures, NoTwoLabelsOverlap) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    expect_no_overlap(drawn(generators::planted_chart({.seed = seed, .size = 14, .instances = 2 + (seed % 4)}),
                            {.picture = {.to_scale = seed % 3 == 0}}),
                      14);
  }
}

TEST(Pictures, TheKeyListsWhatThePictureHas) {
  const std::string plain = "sequenceDiagram\na->>b: x\n";
  EXPECT_THAT(texts_in(drawn(plain)),
              AllOf(Contains("Key:"), Not(Contains("given time or count")), Not(Contains("timer"))));
  EXPECT_THAT(texts_in(drawn(plain + "%% taut: delay [1s]; start T at a [2s]; stop T at a")),
              AllOf(Contains("given time or count"), Contains("timer stopped"), Not(Contains("part of a failure"))));
}

TEST(Pictures, ARequirementOfAGraphHasItsWorstCase) {
  const std::string graph = graph_of("A: reference trip require time [0,9]; connect F;") + round_trip("trip", "[7]");
  EXPECT_THAT(drawn(graph, {.picture = {.as_dot = true}}), HasSubstr("require [0,9]\\lmet: the worst case is 7"));
}

TEST(Pictures, ALongLabelIsWrapped) {
  const std::string words = "a label of so many words that one line is not";
  EXPECT_THAT(texts_in(drawn("sequenceDiagram\na->>b: " + words + " enough for it")),
              AllOf(Contains(words), Contains("enough for it")));
}

}  // namespace
}  // namespace taut::test
