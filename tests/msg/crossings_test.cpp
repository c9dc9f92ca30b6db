// Messages, constraints and spans whose ends lie in different frames.
#include <fmt/format.h>

#include <random>

#include "support/answers.h"

namespace taut::test {
namespace {

std::string chart(std::string_view body) { return fmt::format("msc m;\n{}\nendmsc;\n", body); }

TEST(Crossings, AMessageIntoEachBranchIsLikeOneSentInEach) {
  std::set<Verdict> verdicts;
  for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
    std::mt19937_64 random(seed);
    const auto set = [&](std::uint64_t most) {
      const std::uint64_t low = random() % most;
      return fmt::format("[{},{}]", low, low + (random() % most));
    };
    std::string crossing = "c: label s; out req to d;\nall: alt begin;\n";
    std::string apart = "all: alt begin;\n";
    for (const int branch : {0, 1}) {
      const std::string rest = fmt::format(
          "d: in req from c; time s{{0}} {0}; label r{1}; out ok to c;\nc: in ok from d; time r{1} {2}; time s{{0}} "
          "{3};\n{4}",
          set(5), branch, set(5), set(12), branch == 0 ? "alt;\n" : "alt end;");
      crossing += fmt::format(fmt::runtime(rest), "");
      apart += fmt::format("c: label s{}; out req to d;\n", branch) + fmt::format(fmt::runtime(rest), branch);
    }
    SCOPED_TRACE(crossing);
    ASSERT_EQ(values_in(tightened(chart(crossing))), values_in(tightened(chart(apart))));
    ASSERT_EQ(verdict_on(chart(crossing)), verdict_on(chart(apart)));
    verdicts.insert(verdict_on(chart(crossing)));
  }
  EXPECT_THAT(verdicts, UnorderedElementsAre(Verdict::holds, Verdict::fails));
}

TEST(Crossings, AMessageOutOfEachBranchHasItsStatedDelay) {
  const std::string text = chart(R"(c: label go; out go to d; d: in go from c;
all: alt begin; c: label a; out req to d; time go [1]; alt; c: label b; out req to d; time go [7]; alt end;
d: in req from c; time a [3,4]; time b [1,2]; require time go [0,8];)");
  EXPECT_THAT(tight(text), ElementsAre("[1,1]", "[7,7]", "[3,4]", "[1,2]"));
  EXPECT_EQ(verdict_on(text, "requirements"), Verdict::fails);
}

TEST(Crossings, AMessageThatSomePathsDoNotReceiveIsLostOnThem) {
  const write::Report report = ask(chart("c: out req to d;\nall: opt begin; d: in req from c; opt end;"));
  EXPECT_EQ(report.answer.verdict, Verdict::holds);
  ASSERT_EQ(report.warnings.size(), 1);
  EXPECT_THAT(report.warnings.front().text, HasSubstr("lost on them"));
}

TEST(Crossings, EndsThatDoNotPairUpOnEveryPathAreUnknown) {
  for (const std::string_view body : {"all: opt begin; c: out req to d; opt end; d: in req from c;",
                                      "c: out req to d; all: loop <2,2> begin; d: in req from c; loop end;",
                                      "all: seq begin; d: in req from c; seq; c: out req to d; seq end;",
                                      "c, d: opt begin; d: in req from c; opt end; c: out req to d;"})
    EXPECT_EQ(verdict_on(chart(body)), Verdict::unknown) << body;
}

TEST(Crossings, AConstraintAcrossALoopCountsItsFirstRound) {
  EXPECT_THAT(tight(chart(R"(c: label a; out req to d; d: in req from c; time a [1,2];
all: loop <1,3> begin; d: label b; out x to c; c: in x from d; time b [5,6]; time a [0,6]; loop end;)")),
              ElementsAre("[1,1]", "[5,6]", "[6,6]"));
  EXPECT_THAT(tight(chart(R"(all: loop <2,2> begin; c: label a; out x to d; d: label b; in x from c; time a [5];
out y to c; c: in y from d; loop end; c: out z to d; d: in z from c; time a [0,99];)")),
              ElementsAre("[5,5]", "[10,99]"));
}

TEST(Crossings, ASpanIntoABranchAppliesOnThatBranch) {
  const std::string parts = "msc one; c: label a; out x to d; d: in x from c; time a [2,3]; endmsc;\n";
  const auto with_span = [&](std::string_view clause) {
    return chart(fmt::format("all: reference A: one {};\nall: alt begin; all: reference B: one; alt; d: out y to c; "
                             "c: in y from d; alt end;",
                             clause)) +
           parts;
  };
  EXPECT_THAT(tight(with_span("top bottom B [0,9]")), ElementsAre("[2,9]", "[2,3]"));
  EXPECT_EQ(verdict_on(with_span("top bottom B [0,1]")), Verdict::fails);
  EXPECT_EQ(verdict_on(with_span("top bottom B [0,1]"), "weakly-consistent"), Verdict::holds);
  EXPECT_EQ(verdict_on(with_span("require top bottom B [0,inf)"), "requirements"), Verdict::holds);
}

TEST(Crossings, AnEndlessLoopInAParHasThePropertiesWithoutTime) {
  const auto with_round = [](std::string_view round) {
    return fmt::format("sequenceDiagram\npar\nloop\n{}\nend\nand\nC->>D: x\nend", round);
  };
  EXPECT_EQ(verdict_on(with_round("C->>S: a\nS->>C: b"), "bounded"), Verdict::holds);
  EXPECT_EQ(verdict_on(with_round("C->>S: a"), "bounded"), Verdict::fails);
  EXPECT_EQ(verdict_on(with_round("C->>S: a"), "livelock-free"), Verdict::holds);
}

}  // namespace
}  // namespace taut::test
