#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

std::vector<write::Finding> explained(const std::string& text, std::vector<std::uint32_t> lines = {}) {
  return ask(text, {.action = "explain", .lines = std::move(lines)}).answer.evidence;
}

TEST(Explain, AConflictHasItsLinesItsSumAndItsMiss) {
  const write::Finding conflict =
      explained("b - a in [200ms,1s]\nx - a in [5s]\nc - b in [1s,2s]  # slow\nc - a in [0,1s]").at(0);
  EXPECT_THAT(lines_of(conflict), ElementsAre(1, 3, 4));
  EXPECT_EQ(conflict.places[1].source, "c - b in [1s,2s]  # slow");
  EXPECT_EQ(conflict.sum,
            "at least 200ms (line 1) + 1s (line 3) = 1.2s must fit into at most 1s (line 4): it misses by 200ms");
  EXPECT_EQ(conflict.figures.at("miss"), "0.2");
}

// The twin lists the sums of all choices.
TEST(Explain, AConflictOfUnionsMissesByItsClosestChoice) {
  for (int total = 26; total < 70; ++total) {
    SCOPED_TRACE(total);
    int nearest = total;
    for (const int sum : {1 + 2, 1 + 25, 24 + 2, 24 + 25}) nearest = std::min(nearest, std::abs(sum - total));
    if (nearest == 0) continue;
    const write::Finding conflict =
        explained(fmt::format("b - a in [1]+[24]\nc - b in [2]+[25]\nc - a in [{}]", total)).at(0);
    EXPECT_EQ(conflict.figures.at("miss"), std::to_string(nearest));
    EXPECT_EQ(conflict.sum.starts_with("with the closest choice"), total < 49);
  }
}

TEST(Explain, RoundsOfALoopAreCountedInTheSum) {
  EXPECT_THAT(explained(loop_under("[0,10]", "[3,4]")).at(0).sum,
              HasSubstr("4 × 3 (line 7) = 12 must fit into at most 10"));
  EXPECT_EQ(explained(loop_under("[0,1000000002]", "[7,8]")).at(0).figures.at("miss"), "6");
}

TEST(Explain, ATightenedBoundHasItsCausesAndASchedule) {
  const auto all = explained("b - a in [1,2)\nc - b in [3,4]\nx - a in [0,9]\nc - a in [0,9]", {4});
  ASSERT_EQ(all.size(), 4);
  EXPECT_THAT(all[0].message, HasSubstr("is at least 4"));
  EXPECT_THAT(lines_of(all[0]), ElementsAre(1, 2));
  EXPECT_EQ(all[0].sum, "1 (line 1) + 3 (line 2) = 4");
  EXPECT_EQ(all[1].message, "this timing reaches 4");
  EXPECT_THAT(all[2].message, HasSubstr("is less than 6"));
  EXPECT_THAT(all[3].message, HasSubstr("approaches 6, with 5."));
  EXPECT_EQ(all[3].schedule.size(), 4);
}

TEST(Explain, InAGraphEachBoundHasItsOwnPath) {
  const auto all = explained(graph_of("A: reference fast alt slow time [0,99]; connect F;") +
                             round_trip("fast", "[1,2]") + round_trip("slow", "[2,7]"));
  ASSERT_EQ(all.size(), 4);
  EXPECT_EQ(all[1].path, "A.fast");
  EXPECT_THAT(all[2].message, HasSubstr("is at most 7"));
  EXPECT_THAT(lines_of(all[2]), ElementsAre(5));
  EXPECT_EQ(all[3].path, "A.slow");
}

}  // namespace
}  // namespace taut::test
