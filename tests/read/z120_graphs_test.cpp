#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

// The values of the time from a first event of p to its last, with these statements in between.
std::string length_of(std::string_view statements, std::string_view more = "") {
  return tight(fmt::format("msc m; p: label s; action begun; {} p: action ended; time s &d; endmsc; {}", statements,
                           more))
      .at(0 + std::ranges::count(statements, '['));
}

std::string step(std::string_view label, std::string_view set) {
  return fmt::format("p: label {0}; action go; action done; time {0} {1};", label, set);
}

TEST(Z120Graphs, InlineExpressionsAreGraphs) {
  const std::string two = step("a", "[2]");
  const std::string five = step("b", "[5]");
  EXPECT_EQ(length_of(fmt::format("all: seq begin; {} seq; {} seq end;", two, five)), "[7,inf)");
  EXPECT_EQ(length_of(fmt::format("all: alt begin; {} alt; {} alt end;", two, five)), "[2,inf)");
  EXPECT_EQ(length_of(fmt::format("all: par begin; {} par; {} par end;", two, five)), "[5,inf)");
  EXPECT_EQ(length_of(fmt::format("all: opt begin; {} opt end;", two)), "[0,inf)");
  EXPECT_EQ(length_of(fmt::format("all: loop <3,4> begin; {} loop end;", two)), "[6,inf)");
  EXPECT_EQ(length_of(fmt::format("all: loop <4,inf> begin; {} loop end;", two)), "[8,inf)");
}

TEST(Z120Graphs, ReferencesNestAndMayStandInAChart) {
  const std::string parts = round_trip("c", "[2]") + "msc twice; initial connect A; A: reference c connect B;" +
                            "B: reference c connect F; F: final; endmsc;";
  EXPECT_EQ(length_of("p: reference twice seq (c alt twice);", parts), "[6,inf)");
}

TEST(Z120Graphs, BothSpellingsOfAnHmscMeanTheSame) {
  const std::string old =
      "msc main; expr A; A: (edge) top bottom Z [0,10]; seq (L); L: (body) seq (L alt Z);"
      "Z: (edge) seq (E); E: end; endmsc;" +
      round_trip("edge", "[0]") + round_trip("body", "[3,50]");
  EXPECT_EQ(tight(old), tight(loop_under("[0,10]", "[3,50]")));
}

TEST(Z120Graphs, NestedDocumentsCombineTheirCharts) {
  const auto document = [](std::string_view combination) {
    return fmt::format(
        "mscdocument d /* MSC AND */; mscdocument a /* MSC LEAF */; {} endmscdocument;"
        "mscdocument b /* MSC {} */; mscdocument c /* MSC LEAF */; {} endmscdocument; endmscdocument;"
        "mscdocument e /* MSC LEAF */; {} endmscdocument; endmscdocument;",
        round_trip("a", "[0]", "starttimer T [9];"), combination, round_trip("b", "[2]"),
        round_trip("c", "[0]", "stoptimer T;"));
  };
  EXPECT_EQ(verdict_on(document("OR")), Verdict::holds);
  EXPECT_EQ(verdict_on(document("REPEAT")), Verdict::fails);
  EXPECT_THAT(answer_to(document("EXCEPTION"), "consistent").reason, HasSubstr("EXCEPTION"));
}

TEST(Z120Graphs, WhatCannotBeAnalysedIsNamedWithItsLine) {
  const auto reason = [](const std::string& text) { return answer_to(text, "consistent").reason; };
  EXPECT_THAT(reason("msc m; p: opt begin;\np: exc begin; action b; exc end; opt end; endmsc;"),
              AllOf(HasSubstr("exc"), HasSubstr("line 2")));
  EXPECT_THAT(reason(graph_of("A: reference main connect F;")), AllOf(HasSubstr("itself"), HasSubstr("line 2")));
  EXPECT_THAT(reason(graph_of("A: reference c connect A, F;") + "msc c; p: action a; time @[1]; endmsc;"),
              AllOf(HasSubstr("absolute"), HasSubstr("line 4")));
}

}  // namespace
}  // namespace taut::test
