#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

Strings paths_in(const write::Answer& answer) {
  Strings paths;
  for (const write::Finding& evidence : answer.evidence) paths.push_back(evidence.path);
  return paths;
}

TEST(Proper, EveryImproperSpanIsReportedWithItsPath) {
  const std::string text = graph_of(
                               "A: reference c top bottom B [0,9]; connect B, C;\n"
                               "B: reference c connect C;\n"
                               "C: reference c top top D [0,9]; connect C, D;\n"
                               "D: reference c top bottom A [0,9]; connect F;") +
                           round_trip("c", "[1]");
  const write::Answer answer = answer_to(text, "proper");
  EXPECT_EQ(answer.verdict, Verdict::fails);
  EXPECT_THAT(paths_in(answer), ElementsAre("A C D F", "A C C"));
  EXPECT_THAT(answer_to(text, "consistent").reason, AllOf(HasSubstr("improper"), HasSubstr("line 2")));
}

TEST(Proper, AGapMayLeaveABranchingNode) {
  EXPECT_EQ(
      verdict_on(graph_of("A: reference c bottom top B [1]; connect J; J: connect B, F; B: reference c connect F;") +
                     round_trip("c", "[1]"),
                 "proper"),
      Verdict::holds);
}

TEST(Proper, TimersAreFollowedAlongEveryRun) {
  const std::string charts = "msc start; p: starttimer T [5]; endmsc;\nmsc stop; p: stoptimer T; endmsc;\n";
  const auto faults = [&](std::string_view nodes) { return paths_in(answer_to(graph_of(nodes) + charts, "proper")); };
  EXPECT_THAT(faults("A: reference start connect A, B; B: reference stop connect A, F;"), IsEmpty());
  EXPECT_THAT(faults("A: reference start connect B, F; B: reference stop connect F;"), ElementsAre("A"));
  EXPECT_THAT(faults("A: reference start connect B; B: reference stop connect B, F;"), ElementsAre("A B B"));
}

TEST(Proper, ACoregionMayPutAStopBeforeItsStart) {
  EXPECT_EQ(verdict_on("msc m; p: concurrent; starttimer T; stoptimer T; endconcurrent; endmsc;", "proper"),
            Verdict::fails);
  EXPECT_EQ(
      verdict_on("msc m; p: concurrent; starttimer T before s; label s; stoptimer T; endconcurrent; endmsc;", "proper"),
      Verdict::holds);
}

}  // namespace
}  // namespace taut::test
