// The commands that ask about the last answer, the assertions and the options.
#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"
#include "support/scripts.h"

namespace taut::test {
namespace {

constexpr std::string_view kProduceAll =
    "(set-option :produce-unsat-cores true) (set-option :produce-unsat-assumptions true) "
    "(set-option :produce-assignments true) (set-option :produce-assertions true) ";

// The commands are on line 2.
std::string with_all_options(std::string_view commands) {
  return responses_to(fmt::format("{}{}{}", kProduceAll, declarations_of("Int"), commands));
}

std::string output_of_z3(const std::string& script) {
  const Sandbox box;
  box.write("all.smt2", script);
  return box.run("z3 all.smt2").out;
}

Strings words_in_list(const std::string& list) {
  std::istringstream words(list.substr(1, list.find(')') - 1));
  return {std::istream_iterator<std::string>(words), {}};
}

// Scripts for Z3, each with the answer that it must get.
struct Claims {
  std::string script;
  std::string answers;

  // With all the members there is no model, and without any one there is.
  void add_irreducible(const std::string& given, const Strings& members, std::map<std::string, std::string> terms) {
    for (std::size_t spared = 0; spared <= members.size(); ++spared) {
      script += "(push 1)" + given;
      for (std::size_t index = 0; index < members.size(); ++index)
        script += index == spared ? "" : "(assert " + terms.at(members[index]) + ")";
      script += "(check-sat) (pop 1)\n";
      answers += spared == members.size() ? "unsat\n" : "sat\n";
    }
  }
};

TEST(UnsatCores, Z3FindsThemUnsatAndNoMemberSpare) {
  Claims claims;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    // Large numbers take another path.
    TermWriter writer(seed, seed % 10 == 0 ? std::string(25, '0') : "");
    const std::string given = declarations_of(seed % 3 == 0 ? "Int" : "Real") + "(assert " + writer.truth(1) + ")";
    std::map<std::string, std::string> terms;
    std::string named;
    std::string defined;
    std::string all;
    for (int count = 0; count < 8; ++count) {
      const auto& [name, term] = *terms.emplace(fmt::format("n{}", count), writer.truth(count % 3)).first;
      named += fmt::format("(assert (! {} :named {}))", term, name);
      defined += fmt::format("(define-const {} Bool {})", name, term);
      all += name + " ";
    }
    for (const std::string& commands :
         {named + "(check-sat) (get-unsat-core)",
          fmt::format("{} (check-sat-assuming ({})) (get-unsat-assumptions)", defined, all)}) {
      const std::string responses = responses_to(fmt::format("{}{}{}", kProduceAll, given, commands));
      if (responses.starts_with("unsat\n")) claims.add_irreducible(given, words_in_list(responses.substr(6)), terms);
    }
  }
  EXPECT_EQ(output_of_z3(claims.script), claims.answers);
  EXPECT_GT(std::ranges::count(claims.answers, 'u'), 100);
}

TEST(UnsatCores, ThatOfAHardScriptIsSmallerThanTheScript) {
  std::istringstream lines(ask(generators::job_shop({.seed = 2, .size = 12}), {.action = "export"}).exported);
  std::string declarations;
  std::string named;
  std::map<std::string, std::string> assertions;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("(declare")) declarations += line + '\n';
    if (!line.starts_with("(assert")) continue;
    const std::string name = fmt::format("n{}", assertions.size());
    assertions[name] = line + '\n';
    named += fmt::format("(assert (! {} :named {}))", line.substr(8, line.rfind(')') - 8), name);
  }
  const std::string responses =
      responses_to(fmt::format("{}{}{} (check-sat) (get-unsat-core)", kProduceAll, declarations, named));
  ASSERT_THAT(responses, testing::StartsWith("unsat\n(n"));
  const Strings core = words_in_list(responses.substr(6));
  EXPECT_LT(2 * core.size(), assertions.size());
  for (const std::string& name : core) declarations += assertions.at(name);
  EXPECT_EQ(output_of_z3(declarations + "(check-sat)"), "unsat\n");
}

TEST(UnsatCores, NameOnlyWholeAssertionsThatAreStillThere) {
  EXPECT_EQ(with_all_options("(assert (! (< x y) :named |x first|)) (assert (and p (! (< y z) :named inner)))"
                             "(push 1) (assert (! (! (< z x) :named a) :weight 2)) (check-sat) (get-unsat-core) (pop 1)"
                             "(assert (! q :named spare)) (assert (< y x)) (check-sat) (get-unsat-core)"
                             "(assert false) (check-sat) (get-unsat-core) (get-unsat-assumptions)"),
            "unsat\n(|x first| a)\nunsat\n(|x first|)\nunsat\n()\n()\n");
}

TEST(UnsatCores, NamesAndAssumptionsFitTogether) {
  EXPECT_EQ(with_all_options("(assert (! (=> q (< x 0)) :named a)) (assert (! (or p (< y 0)) :named b))"
                             "(assert (! (> y 0) :named c)) (check-sat-assuming (q (not p)))"
                             "(get-unsat-core) (get-unsat-assumptions) (check-sat)"),
            "unsat\n(b c)\n((not p))\nsat\n");
}

TEST(SmtlibQueries, TheyNeedTheirOptionAndTheirAnswer) {
  for (const auto& [command, option] :
       {std::pair("get-unsat-core", ":produce-unsat-cores"), std::pair("get-assignment", ":produce-assignments"),
        std::pair("get-unsat-assumptions", ":produce-unsat-assumptions"),
        std::pair("get-assertions", ":produce-assertions")}) {
    EXPECT_THAT(responses_to(fmt::format("(check-sat)\n  ({}) (check-sat)", command)),
                AllOf(HasSubstr("(error \"line 2 column 3: "), HasSubstr(option), testing::EndsWith("\nsat\n")));
    EXPECT_THAT(with_all_options(fmt::format("({} x)", command)), HasSubstr(fmt::format("expected ({})", command)));
    EXPECT_THAT(with_all_options(fmt::format("(reset) ({})", command)), HasSubstr(option));
  }
  for (const char* before :
       {"", "(check-sat)", "(assert false) (check-sat) (push 1)", "(check-sat-assuming (false)) (check-sat)"})
    EXPECT_THAT(with_all_options(fmt::format("{} (get-unsat-core)", before)), HasSubstr("there is no core")) << before;
  EXPECT_THAT(with_all_options("(assert false) (check-sat) (get-assignment)"), HasSubstr("there is no model"));
}

TEST(SmtlibQueries, TheAssignmentHasEachNamedBoolean) {
  EXPECT_EQ(
      with_all_options("(assert (! (or (! (< (! x :named number) 0) :named low) (! (> x 5) :named high)) :named any))"
                       "(define-const plain Bool p) (push 1) (assert (! p :named gone)) (pop 1)"
                       "(assert (> x 0)) (check-sat) (get-assignment)"),
      "sat\n((low false) (high true) (any true))\n");
}

TEST(SmtlibQueries, AssertionsComeBackAsTheyWereWritten) {
  EXPECT_EQ(
      with_all_options("(get-assertions) (assert (let ((a  |x|)) ; why\n(< a 1))) (push 1) (assert (! p :named a))"
                       "(get-assertions) (pop 1) (get-assertions) (reset-assertions) (get-assertions)"),
      "()\n((let ((a |x|)) (< a 1))\n (! p :named a))\n((let ((a |x|)) (< a 1)))\n()\n");
  EXPECT_THAT(responses_to("(assert true) (set-option :produce-assertions true) (get-option :produce-assertions)"),
              AllOf(HasSubstr("column 27: this option must be set before"), testing::EndsWith("\nfalse\n")));
}

TEST(SmtlibOptions, HaveTheirDefaultsUntilTheyAreSetAndAfterAReset) {
  EXPECT_EQ(responses_to("(get-option :produce-assertions) (set-option :interactive-mode true) (reset-assertions)"
                         "(get-option :produce-assertions) (reset) (get-option :produce-assertions)"
                         "(set-option :random-seed 7) (get-option :random-seed) (get-option :regular-output-channel)"
                         "(get-option :no-such-option)"),
            "false\ntrue\nfalse\n0\n\"stdout\"\nunsupported\n");
  EXPECT_EQ(responses_to("(set-option :print-success true) (set-option :produce-proofs true) (reset) (push 1)"),
            "success\nunsupported\nsuccess\n");
  EXPECT_THAT(responses_to("(set-option :produce-unsat-cores 1)"), HasSubstr("column 34: expected `true` or `false`"));
  EXPECT_THAT(responses_to("(get-option verbosity)"), HasSubstr("column 13: expected an option"));
}

TEST(SmtlibOptions, GlobalDeclarationsOutlastTheirLevel) {
  const std::string script =
      "(set-option :global-declarations true) (push 1) (define-sort T () Int) (declare-const x T)"
      "(define-fun low ((a T)) Bool (< a 0)) (assert (low x)) (pop 1) (declare-const y T) (assert (> x y 0))"
      "(check-sat) (reset-assertions) (assert (low y)) (check-sat) (assert (> y 0)) (check-sat)";
  EXPECT_EQ(responses_to(script), "sat\nsat\nunsat\n");
  EXPECT_EQ(output_of_z3(script), "sat\nsat\nunsat\n");
  EXPECT_EQ(run::run_text("a.smt2", script, {}).answer.verdict, Verdict::fails);
  EXPECT_EQ(responses_to(script + "(reset) (push 1) (declare-const x Bool) (pop 1) (declare-const x Real) (check-sat)"),
            "sat\nsat\nunsat\nsat\n");
  EXPECT_THAT(responses_to("(declare-const x Int) (set-option :global-declarations true)"),
              HasSubstr("column 35: this option must be set before"));
}

TEST(SmtlibSorts, ADefinedSortStandsForItsBody) {
  const std::string script =
      "(define-sort Second (A B) B) (define-sort Flip (A B) (Second B A)) (push 1) (define-sort T () (Flip Int Bool))"
      "(declare-const x T) (assert (< 0 x 1)) (check-sat) (pop 1) (define-sort T () (Second Int (Flip Real Int)))"
      "(declare-const x T) (declare-fun p () (Second T Bool)) (assert (and p (< 0 x 1))) (check-sat)";
  EXPECT_EQ(responses_to(script), "unsat\nsat\n");
  EXPECT_EQ(output_of_z3(script), "unsat\nsat\n");
  std::string deep;
  for (int level = 0; level < 200'000; ++level) deep += "(Same ";
  EXPECT_EQ(responses_to("(define-sort Same (Int) Int) (declare-const p " + deep + "Bool" + std::string(200'001, ')') +
                         "(assert p) (check-sat)"),
            "sat\n");
}

TEST(SmtlibSorts, ABadSortIsAnErrorAtItsPlace) {
  for (const auto& [command, error] : {std::pair("(define-sort Int () Real)", "14: `Int` is a sort already"),
                                       std::pair("(define-sort T () T)", "19: expected the sort"),
                                       std::pair("(define-sort T (A A) A)", "19: `A` is a parameter already"),
                                       std::pair("(define-sort T () (Array Int Int))", "19: expected the sort"),
                                       std::pair("(define-sort T Int)", "1: expected (define-sort"),
                                       std::pair("(declare-const x First)", "18: the sort `First` takes 2"),
                                       std::pair("(declare-const x (First Int Text))", "29: expected the sort"),
                                       std::pair("(declare-const x (Int))", "18: expected the sort")}) {
    EXPECT_THAT(responses_to(fmt::format("(define-sort First (A B) A)\n{}", command)),
                HasSubstr(fmt::format("line 2 column {}", error)));
  }
}

}  // namespace
}  // namespace taut::test
