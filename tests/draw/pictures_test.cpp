#include <pugixml.hpp>

#include "generators/generators.h"
#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

constexpr const char* kRed = "#d11f1f";

std::string drawn(const std::string& text, run::Request request = {}) {
  request.action = "draw";
  const write::Report report = ask(text, std::move(request));
  EXPECT_EQ(report.answer.verdict, Verdict::holds) << write::to_diagnostics(report) << report.answer.reason;
  return report.exported;
}

Strings texts_in(const std::string& svg, const std::string& colour = "") {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(svg.c_str()));
  Strings texts;
  for (const pugi::xpath_node& found : document.select_nodes("//text")) {
    if (colour.empty() || found.node().attribute("fill").value() == colour)
      texts.emplace_back(found.node().text().get());
  }
  return texts;
}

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
  for (const std::string frame : {"", "opt\nb->>a: y\nend"}) {
    const Strings texts = texts_in(drawn(("sequenceDiagram\na->>b: " + label + "\xFF\x01\n").append(frame)));
    EXPECT_EQ(std::ranges::count_if(
                  texts, [&](const std::string& text) { return text.find(label + "\uFFFD?") != std::string::npos; }),
              frame.empty() ? 1 : 2);
  }
}

// Each text lies on a white patch of its own size.
TEST(Pictures, NoTwoLabelsOverlap) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    pugi::xml_document document;
    document.load_string(drawn(generators::planted_chart({.seed = seed, .size = 14, .instances = 2 + (seed % 4)}),
                               {.picture = {.to_scale = seed % 3 == 0}})
                             .c_str());
    const pugi::xpath_node_set patches = document.select_nodes("/svg/g[last()]//rect[@height=13]");
    ASSERT_GT(patches.size(), 14);
    const auto at = [&](std::size_t index, const char* name) { return patches[index].node().attribute(name).as_int(); };
    for (std::size_t a = 0; a < patches.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        ASSERT_TRUE(std::abs(at(a, "y") - at(b, "y")) >= 13 || at(a, "x") >= at(b, "x") + at(b, "width") ||
                    at(b, "x") >= at(a, "x") + at(a, "width"));
      }
    }
  }
}

}  // namespace
}  // namespace taut::test
