#include <fmt/format.h>

#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"
#include "support/scripts.h"

namespace taut::test {
namespace {

std::string over(std::string_view sort, std::string_view commands) {
  return responses_to(
      fmt::format("(declare-const x {0}) (declare-fun y () {0}) (declare-const p Bool)\n{1}", sort, commands));
}

TEST(Smtlib, IntegersHaveNoValuesInBetween) {
  const char* const script = "(assert (< 0 (- x y) 1)) (check-sat)";
  EXPECT_EQ(over("Int", script), "unsat\n");
  EXPECT_EQ(over("Real", script), "sat\n");
}

TEST(Smtlib, BooleansNeedNoNumbers) {
  EXPECT_EQ(responses_to("(check-sat) (declare-const p Bool) (assert p) (check-sat) (assert (not p)) (check-sat)"),
            "sat\nsat\nunsat\n");
}

TEST(Smtlib, ValuesAreExactFractions) {
  EXPECT_EQ(over("Real",
                 "(assert (= (* 3 x) 1)) (assert (= (- y x) (- 0.5))) (assert (= p (> x y))) (check-sat)"
                 "(get-value (x (+ y 0))) (get-model)"),
            "sat\n((x (/ 1.0 3.0))\n ((+ y 0) (- (/ 1.0 6.0))))\n(\n  (define-fun x () Real (/ 1.0 3.0))\n"
            "  (define-fun y () Real (- (/ 1.0 6.0)))\n  (define-fun p () Bool true)\n)\n");
}

TEST(Smtlib, PopForgetsAssertionsAndNames) {
  EXPECT_EQ(over("Int",
                 "(assert (< x y)) (push 2) (declare-const z Int) (assert (< y z x)) (check-sat) (pop 1)"
                 "(declare-const z Bool) (check-sat-assuming (z (not z))) (check-sat) (pop 1) (exit) (check-sat)"),
            "unsat\nunsat\nsat\n");
}

TEST(Smtlib, LetBindsInParallelAndFunctionsDoNotSeeIt) {
  EXPECT_EQ(over("Int", "(assert (< x y)) (assert (let ((x y) (y x)) (< x y))) (check-sat)"), "unsat\n");
  EXPECT_EQ(over("Int", "(define-fun f ((a Int)) Bool (< a y)) (assert (let ((y x)) (f y))) (check-sat)"), "sat\n");
}

TEST(Smtlib, DeepTermsAndDoublingFunctionsStayCheap) {
  std::string deep;
  std::string doubling = "(define-fun f0 ((a Bool)) Bool (not a))";
  for (int level = 0; level < 50'000; ++level) deep += "(let ((p (xor p (< x y)))) ";
  for (int level = 0; level < 200; ++level)
    doubling += fmt::format("(define-fun f{1} ((a Bool)) Bool (and (f{0} a) (f{0} a)))", level, level + 1);
  EXPECT_EQ(over("Int", "(assert " + deep + "p" + std::string(50'001, ')') + "(assert (not p)) (check-sat)"),
            "unsat\n");
  EXPECT_EQ(over("Int", doubling + "(assert (and p (f200 p))) (check-sat)"), "unsat\n");
}

TEST(Smtlib, ARefusedAssertionNeverLeadsToSat) {
  EXPECT_THAT(over("Int", "(push 1) (assert (< (+ x y) 3)) (check-sat) (pop 1) (check-sat)"),
              testing::MatchesRegex("\\(error \"line 2 column 18: .*difference.*\"\\)\nunknown\nsat\n"));
  for (const auto& [command, cause] :
       {std::pair("(assert (< z 1))", "`z`"), std::pair("(assert (and p x))", "Boolean"),
        std::pair("(declare-const r Real)", "all Int"), std::pair("(assert (not p p))", "1 operand"),
        std::pair("(pop 1)", "more levels"), std::pair("(get-model)", "no model"),
        std::pair("(assert (< x", "never closed"),
        std::pair("(define-fun f ((a Bool)) Bool (f a)) (assert (f p))", "itself")}) {
    EXPECT_THAT(over("Int", command), AllOf(HasSubstr("(error \"line 2"), HasSubstr(cause)));
  }
}

TEST(Smtlib, APipeIsAnsweredBeforeItEnds) {
  const Finished finished = Sandbox().run(R"sh(
    coproc taut smt
    printf '(declare-const x Int) (assert (= x 4)) (check-sat)' >&"${COPROC[1]}"
    read -t 20 -r first <&"${COPROC[0]}"
    printf '(get-value (x))' >&"${COPROC[1]}"
    read -t 20 -r second <&"${COPROC[0]}"
    echo "$first $second")sh");
  EXPECT_EQ(finished.out, "sat ((x 4))\n");
}

TEST(Smtlib, CheckNamesTheAssertionsThatConflict) {
  const write::Report report = run::run_text(
      "a.smt2", "\xEF\xBB\xBF(declare-const x Int)\r\n(assert (< x 0))\r\n(assert (< x 9))\r\n(assert (> x 0))", {});
  ASSERT_EQ(report.answer.verdict, Verdict::fails);
  EXPECT_THAT(lines_of(report.properties.at(0).answer.evidence.at(0)), ElementsAre(2, 4));
}

TEST(Smtlib, ANameBetweenBarsIsNoLiteralAndNoReservedWord) {
  EXPECT_EQ(responses_to("(declare-const |7| Int) (assert (= |7| 1)) (check-sat) (assert (< 7 2)) (check-sat)"),
            "sat\nunsat\n");
  EXPECT_EQ(over("Real", "(assert (let ((|0.5| x)) (and (> |0.5| 1) (> 0.5 1)))) (check-sat)"), "unsat\n");
  EXPECT_EQ(over("Int", "(define-fun f ((|2| Int)) Bool (= |2| 2)) (assert (f 3)) (check-sat)"), "unsat\n");
  EXPECT_EQ(over("|Int|", "(assert (|or| |false| (< 0 |x| 1))) (check-sat)"), "unsat\n");
  EXPECT_THAT(responses_to("(declare-const |let| Bool) (assert |let|) (check-sat) (get-model)"),
              HasSubstr("(define-fun |let| () Bool true)"));
  for (const char* command : {"(declare-const 7 Int)", "(declare-const |true| Bool)", "(assert (< |7| 8))",
                              "(push |1|)", "(|exit|)", "(declare-const |#b1| Int) (assert (< #b1 0))"})
    EXPECT_THAT(responses_to(command), testing::StartsWith("(error")) << command;
}

TEST(Smtlib, AnUnknownHidesNoUnsat) {
  const std::string hard = generators::colouring_script({.size = 3000});
  const std::string refuted = "(check-sat-assuming (false))";
  const auto verdict = [](const std::string& script) {
    return run::run_text("a.smt2", script, {.resources = {.time_limit = std::chrono::milliseconds(500)}})
        .answer.verdict;
  };
  EXPECT_EQ(verdict("(check-sat)" + hard), Verdict::unknown);
  EXPECT_EQ(verdict(refuted + hard), Verdict::fails);
}

TEST(Smtlib, AFailedReadIsNotTheEndOfTheInput) {
  const Sandbox box;
  for (const char* command : {"taut smt < .", "taut smt <&-", "taut smt 0> written"}) {
    const Finished finished = box.run(command);
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr("cannot read the input")) << command;
  }
  // `dd` leaves the pipe in the state in which a read does not wait.
  EXPECT_EQ(box.run("(sleep 0.5; echo '(check-sat)') | (dd iflag=nonblock count=0 status=none; taut smt)").out,
            "sat\n");
}

TEST(Smtlib, AnExportGetsTheSameVerdictFromTautAndFromZ3) {
  const Sandbox box;
  std::string all;
  std::string expected;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const generators::Recipe recipe{.seed = seed, .size = 8, .noise = 25, .open_ends = true};
    const std::string text = seed % 2 == 0 ? generators::planted_network(recipe) : generators::planted_chart(recipe);
    all += ask(text, {.action = "export"}).exported + "(reset)\n";
    expected += verdict_on(text) == Verdict::holds ? "sat\n" : "unsat\n";
  }
  box.write("all.smt2", all);
  EXPECT_EQ(responses_to(all), expected);
  EXPECT_EQ(box.run("z3 all.smt2").out, expected);
  EXPECT_THAT(expected, AllOf(HasSubstr("\nsat"), HasSubstr("unsat")));
}

TEST(Smtlib, RandomFormulasGetZ3sAnswers) {
  const Sandbox box;
  std::string script;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    TermWriter writer(seed);
    script += "(push 1)" + declarations_of(seed % 2 == 0 ? "Int" : "Real");
    for (int count = 0; count < 6; ++count) script += "(assert " + writer.truth(count % 3) + ")\n";
    script += "(check-sat) (pop 1)\n";
  }
  box.write("all.smt2", script);
  const std::string responses = responses_to(script);
  EXPECT_EQ(responses, box.run("z3 all.smt2").out);
  EXPECT_THAT(responses, AllOf(HasSubstr("\nsat"), HasSubstr("unsat")));
}

}  // namespace
}  // namespace taut::test
