#include "support/scripts.h"

#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

std::string responses_of_z3(const std::string& script) {
  const Sandbox box;
  box.write("all.smt2", script);
  return box.run("z3 all.smt2").out;
}

TEST(Incremental, EachQuestionGetsTheAnswerThatItGetsAlone) {
  std::string all;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    TermWriter writer(seed);
    std::vector<std::string> levels{declarations_of(seed % 2 == 0 ? "Int" : "Real") + "(assert (or p (< x y)))"};
    std::string together = levels.front();
    std::string alone;
    for (int step = 0; step < 40; ++step) {
      if (levels.size() > 1 && random.percent(45)) {
        levels.pop_back();
        together += "(pop 1)";
      } else {
        levels.push_back("(assert " + writer.truth(step % 3) + ")");
        together += "(push 1)" + levels.back();
      }
      together += "(check-sat)";
      alone += responses_to(fmt::format("{} (check-sat)", fmt::join(levels, "")));
    }
    ASSERT_EQ(responses_to(together), alone) << seed;
    all += alone;
  }
  EXPECT_THAT(all, AllOf(HasSubstr("\nsat"), HasSubstr("unsat"), Not(HasSubstr("error"))));
}

TEST(Incremental, RoundsOnALargeBaseGetZ3sAnswers) {
  const std::string script = generators::rounds_script({.size = 150, .constraints = 400});
  const std::string responses = responses_to(script);
  EXPECT_EQ(responses, responses_of_z3(script));
  EXPECT_THAT(responses, AllOf(HasSubstr("\nsat"), HasSubstr("unsat")));
}

TEST(Incremental, ALaterQuestionMayBringFinerOrLargerNumbers) {
  EXPECT_EQ(responses_to(declarations_of("Real") + R"(
    (assert (< 0 (- x y) 1)) (check-sat) (check-sat)
    (push 1) (assert (= (* 7 (- x y)) 1)) (check-sat) (assert (> (- x y) 0.15)) (check-sat) (pop 1)
    (assert (> y 1000000000000000000000000)) (check-sat) (assert (< x 1000000000000000000000000)) (check-sat))"),
            "sat\nsat\nsat\nunsat\nsat\nunsat\n");
}

// Among reals a common factor changes nothing. Among integers it leaves as much room as the reals do.
TEST(LargeNumbers, ScaledFormulasGetTheAnswersOfSmallOnes) {
  const auto answers = [](const char* sort, const std::string& zeros) {
    std::string script;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      TermWriter writer(seed, zeros);
      script += "(reset)" + declarations_of(sort);
      for (int count = 0; count < 6; ++count) script += "(assert " + writer.truth(count % 3) + ")\n";
      script += "(check-sat)";
    }
    return responses_to(script);
  };
  const std::string expected = answers("Real", "");
  EXPECT_THAT(expected, AllOf(HasSubstr("\nsat"), HasSubstr("unsat")));
  for (const std::size_t zeros : {17, 18, 40}) {
    for (const char* sort : {"Int", "Real"})
      EXPECT_EQ(answers(sort, std::string(zeros, '0')), expected) << zeros << sort;
  }
}

TEST(LargeNumbers, TheLastDigitCounts) {
  const std::string big(40, '9');
  const std::string between = fmt::format("(assert (< {0}7 (- x y) {0}8)) (check-sat)", big);
  EXPECT_EQ(responses_to(declarations_of("Int") + between), "unsat\n");
  EXPECT_EQ(responses_to(declarations_of("Real") + between), "sat\n");
  EXPECT_EQ(
      responses_to(declarations_of("Real") + fmt::format("(assert (= (* {} x) 1)) (check-sat) (get-value (x))", big)),
      fmt::format("sat\n((x (/ 1.0 {}.0)))\n", big));
  EXPECT_THAT(responses_to(declarations_of("Int") + "(assert (< x " + std::string(3000, '9') + "))"),
              HasSubstr("2000 digits"));
}

TEST(Objectives, IntegerExtremesAreZ3s) {
  std::string script;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    TermWriter writer(seed);
    std::string problem =
        "(reset)" + declarations_of("Int") + "(assert (and (<= (- 9) x 9) (<= (- 9) y 9) (<= (- 9) z 9)))";
    for (int count = 0; count < 4; ++count) problem += "(assert " + writer.truth(count % 3) + ")\n";
    if (responses_to(problem + "(check-sat)") != "sat\n") continue;
    script += problem + (seed % 2 == 0 ? "(minimize (- x y)) (maximize z)" : "(maximize (- x y)) (minimize z)");
    script += "(check-sat) (get-objectives)\n";
  }
  const std::string responses = responses_to(script);
  EXPECT_EQ(responses, responses_of_z3(script));
  EXPECT_THAT(responses, HasSubstr("((- x y) "));
}

TEST(Objectives, AnExtremeMayBeEndlessOrNotAttained) {
  const auto extreme = [](const std::string& commands) {
    return responses_to(declarations_of("Real") + commands + "(check-sat) (get-objectives)");
  };
  EXPECT_EQ(extreme("(assert (< x 2)) (maximize x)"), "sat\n(objectives\n (x (+ 2 (* (- 1) epsilon)))\n)\n");
  EXPECT_EQ(extreme("(assert (< x 2)) (minimize x)"), "sat\n(objectives\n (x (* (- 1) oo))\n)\n");
  EXPECT_EQ(extreme("(assert (<= x 2)) (push 1) (minimize x) (pop 1) (maximize (+ (* 3 x) 1))"),
            "sat\n(objectives\n ((+ (* 3 x) 1) 7)\n)\n");
  EXPECT_THAT(extreme("(maximize (+ x y))"), testing::StartsWith("(error"));
}

TEST(CommonBounds, AChainOfDiamondsNeedsNoSearch) {
  const write::Report report =
      run::run_text("a.smt2", generators::diamonds_script({.size = 300}), {.timing = {{.conflict_budget = 0}}});
  EXPECT_EQ(report.answer.verdict, Verdict::fails);
}

TEST(ScriptFamilies, GetZ3sAnswers) {
  std::string script;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const auto& [write, size] :
         {std::pair(&generators::roomy_shop_script, 4U), std::pair(&generators::full_shop_script, 5U),
          std::pair(&generators::project_script, 10U), std::pair(&generators::colouring_script, 30U),
          std::pair(&generators::diamonds_script, 6U)})
      script += write({.seed = seed, .size = size}) + "(reset)\n";
  }
  const std::string responses = responses_to(script);
  EXPECT_EQ(responses, responses_of_z3(script));
  EXPECT_THAT(responses, AllOf(HasSubstr("\nsat"), HasSubstr("unsat")));
}

}  // namespace
}  // namespace taut::test
