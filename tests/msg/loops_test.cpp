#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

const write::Finding& evidence_of_kind(const write::Answer& answer, std::string_view kind) {
  const auto found = std::ranges::find(answer.evidence, kind, &write::Finding::kind);
  return answer.evidence.at(found - answer.evidence.begin());
}

TEST(Loops, AFailureAfterBillionsOfRoundsIsFoundExactly) {
  const write::Answer answer = answer_to(loop_under("[0,7000000000]", "[2,5]"), "consistent");
  ASSERT_EQ(answer.verdict, Verdict::fails);
  EXPECT_EQ(answer.evidence.at(0).path, "A (L)×3500000001 Z");
  EXPECT_THAT(lines_of(answer.evidence.at(0)), ElementsAre(2, 7));
}

TEST(Loops, ARunMayNeedBillionsOfRounds) {
  const std::string text =
      graph_of(
          "A: reference edge top bottom Z [3000000000]; bottom top L [0]; connect L;\n"
          "L: reference body bottom top L [0], top Z [0]; connect L, Z; Z: reference edge connect F;") +
      round_trip("edge", "[0]") + round_trip("body", "[3]");
  const write::Answer answer = answer_to(text, "weakly-consistent");
  ASSERT_EQ(answer.verdict, Verdict::holds);
  EXPECT_EQ(answer.evidence.at(0).path, "A (L)×1000000000 Z");
}

TEST(Loops, TighteningSaysHowOftenALoopCanRun) {
  const write::Report report = tightened(loop_under("[0,100]", "[3,500]"));
  EXPECT_THAT(values_in(report), ElementsAre("[3,100]", "[0,0]", "[3,100]"));
  EXPECT_EQ(evidence_of_kind(report.answer, "loops").places.at(0).text, "L is passed at most 33 times in a row");
}

TEST(Loops, TighteningSaysHowManyRoundsOfACountedLoopFit) {
  const write::Report report =
      tightened(graph_of("A: reference loop <1,9> body time [0,10]; connect F;") + round_trip("body", "[3,4]"));
  EXPECT_EQ(evidence_of_kind(report.answer, "loops").places.at(0).text, "this loop runs at most 3 of its 9 rounds");
}

Strings loop_remarks(const std::string& text) {
  Strings remarks;
  const write::Report report = tightened(text);
  for (const Remark& place : evidence_of_kind(report.answer, "loops").places) remarks.push_back(place.text);
  return remarks;
}

TEST(Loops, AnOuterLoopIsCountedWithItsInnerLoopAtItsShortest) {
  const std::string text = graph_of(
                               "A: reference edge top bottom Z [0,1000]; connect O;\nO: reference outer connect I;\n"
                               "I: reference inner connect I, O, Z;\nZ: reference edge connect F;") +
                           round_trip("edge", "[0]") + round_trip("outer", "[7,9]") + round_trip("inner", "[3,4]");
  EXPECT_THAT(loop_remarks(text),
              ElementsAre("O is passed at most 100 times in a row", "I is passed at most 331 times in a row"));
}

TEST(Loops, ALoopThatIsExpandedTwiceIsCountedAtEachPlace) {
  const std::string text =
      graph_of("A: reference retry time [0,10]; connect B;\nB: reference retry time [0,20]; connect F;") +
      "msc retry; initial connect L; L: reference body connect L, E; E: final; endmsc;\n" + round_trip("body", "[3,4]");
  EXPECT_THAT(loop_remarks(text),
              ElementsAre("A.L is passed at most 3 times in a row", "B.L is passed at most 6 times in a row"));
}

TEST(Loops, ALoopIsCountedAcrossTheTimersThatItsRoundsLeaveRunning) {
  const std::string text =
      graph_of(
          "A: reference edge top bottom Z [0,50]; connect L;\nL: reference body connect S, T, Z;\n"
          "S: reference arm connect L; T: reference disarm connect L; Z: reference edge connect F;") +
      round_trip("edge", "[0]") + round_trip("body", "[5,6]") + round_trip("arm", "[0]", "starttimer t [99];") +
      round_trip("disarm", "[1]", "stoptimer t;");
  EXPECT_THAT(loop_remarks(text), ElementsAre("L is passed at most 10 times in a row"));
}

TEST(Loops, RoundsThatMayTakeNoTimeFitUnderAnyDeadline) {
  EXPECT_EQ(verdict_on(loop_under("[0,5]", "[0,9]")), Verdict::holds);
  EXPECT_EQ(verdict_on(loop_under("[0,5]", "(0,9]")), Verdict::holds);
}

TEST(Loops, ALowerBoundAroundALoopTightensNothingInsideAsTheorem3Says) {
  for (const char* const round : {"[1,2]", "(0,3)+[7,7]", "[0,inf)"}) {
    const std::string text =
        graph_of(
            "A: reference edge top bottom Z [50,inf); bottom top L [0]; connect L;\n"
            "L: reference body bottom top L [0], top Z [0]; connect L, Z; Z: reference edge connect F;") +
        round_trip("edge", "[0]") + round_trip("body", round);
    const Strings values = tight(text);
    EXPECT_EQ(values.front(), "[50,inf)");
    EXPECT_EQ(values.back(), round);
  }
}

TEST(Loops, ValuesThatAreNoFiniteUnionHaveAPeriodOrElseASuperset) {
  const std::string text =
      graph_of(
          "A: reference edge top bottom Z [0,inf); bottom top L [0]; connect L;\n"
          "L: reference body bottom top L [0], top Z [0]; connect L, Z; Z: reference edge connect F;") +
      round_trip("edge", "[0]") + round_trip("body", "[2]");
  const run::Request request{.timing = {.depth = 20}};
  EXPECT_EQ(tight(text, request).at(0), "[2,inf) as [2,2] every 2");
  const write::Report report = tightened(text + round_trip("second_root", "[1]"), request);
  EXPECT_EQ(report.answer.verdict, Verdict::unknown);
  EXPECT_THAT(report.answer.reason, testing::ContainsRegex("within [0-9]+ rounds"));
  EXPECT_EQ(values_in(report).at(0), "[2,inf)");
}

TEST(Loops, ATimerLimitsALoopUnlessEachRoundRestartsIt) {
  const auto guarded = [](std::string_view in_round) {
    return graph_of("A: reference first connect L; L: reference body connect L, Z; Z: reference last connect F;") +
           round_trip("first", "[0]", "starttimer T [20];") + round_trip("body", "[3,99]", in_round) +
           round_trip("last", "[0]", "stoptimer T;");
  };
  EXPECT_EQ(answer_to(guarded(""), "consistent").evidence.at(0).path, "A (L)×7 Z");
  EXPECT_EQ(verdict_on(guarded("starttimer T [20];")), Verdict::holds);
  EXPECT_THAT(tight(guarded("starttimer T [20];")), Contains("[3,20]"));
}

TEST(Loops, AnEndlessPathIsARunOnlyIfItsSpansClose) {
  const std::string charts = round_trip("edge", "[1,9]");
  EXPECT_THAT(tight(graph_of("A: reference edge top bottom B [0,5]; connect B; B: reference edge connect A;") + charts),
              ElementsAre("[2,5]", "[1,4]"));
  EXPECT_THAT(tight(graph_of("A: reference edge top bottom B [0,5]; connect B, C; B: reference edge connect F;"
                             "C: reference idle connect C;") +
                    charts + round_trip("idle", "[0]")),
              Contains("{}"));
}

TEST(Loops, ListingPathsProvesNothingAboutALoop) {
  EXPECT_EQ(answer_to(loop_under("[0,5]", "[0,9]"), "consistent", by_method("paths")).verdict, Verdict::unknown);
  EXPECT_EQ(answer_to(loop_under("[0,5]", "[2,9]"), "consistent", by_method("paths")).verdict, Verdict::fails);
}

TEST(Branches, TighteningNamesWhatNoRunUses) {
  const write::Report report = tightened(graph_of("A: reference quick top bottom Z [0,5]; connect S, Z;\n"
                                                  "S: reference slow connect Z;\nZ: reference quick connect F;") +
                                         round_trip("quick", "[1,9]") + round_trip("slow", "[4,9]"));
  EXPECT_THAT(values_in(report), ElementsAre("[2,5]", "[1,4]", "{}"));
  EXPECT_THAT(lines_of(evidence_of_kind(report.answer, "unused")), ElementsAre(3, 7));
}

TEST(Branches, ANodeMayBeginBeforeTheLastHasEnded) {
  EXPECT_THAT(
      tight(graph_of("A: reference one bottom top B [-9,9]; connect B; B: reference two connect F;") +
            "msc one; p: label a; out x to q; q: in x from p; time a [4]; endmsc; msc two; p: action go; endmsc;"),
      Contains("[-4,9]"));
}

}  // namespace
}  // namespace taut::test
