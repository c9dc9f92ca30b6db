// Proofs that are written by hand: one of each rule that is right, and the ways in which it can be wrong.
#include <gmock/gmock.h>

#include <sstream>

#include "claims/checking.h"

namespace taut::verify {
namespace {

using testing::HasSubstr;

// The verdicts and values that are proved, or the cause of the rejection.
std::string outcome_of_proof(const std::string& name, const std::string& problem, const std::string& claims) {
  std::istringstream proof("taut-proof 1\n" + claims + "done\n");
  Control control({.threads = 1});
  try {
    const write::Report proved = claims::check_proof(name, problem, proof, control);
    std::string text = "proved";
    for (const auto& [property, answer] : proved.properties) text += ' ' + std::string(to_string(answer.verdict));
    for (const auto& row : proved.constraints.value_or(std::vector<write::Report::Constraint>()))
      text += ' ' + row.tight;
    return text;
  } catch (const Rejection& rejection) {
    return std::to_string(rejection.line) + ": " + rejection.what();
  }
}

std::string refuting(const std::string& problem, const std::string& steps, const std::string& name = "a.tcsp") {
  return outcome_of_proof(name, problem, "claim consistent\nrefuted\n" + steps + "end\nverdict fails\n");
}

std::string tightening(const std::string& problem, const std::string& steps, const std::string& values) {
  return outcome_of_proof("a.tcsp", problem, "claim values\nsolved\n" + steps + "end\n" + values + "verdict holds\n");
}

TEST(ProofRules, ACycleMustBeNegative) {
  const auto triangle = [](const std::string& last) { return "a - b in [1,2]\nb - c in [1,2]\na - c in " + last; };
  // The points are a, b and c.
  EXPECT_EQ(refuting(triangle("[5,9]"), "lemma : (0 2 1 0)\n"), "proved fails");
  EXPECT_EQ(refuting(triangle("(4,9]"), "lemma : (0 2 1 0)\n"), "proved fails");
  EXPECT_EQ(refuting(triangle("[4,9]"), "lemma : (0 2 1 0)\n"), "4: a cycle is not negative");
  EXPECT_EQ(refuting(triangle("[5,9]"), "lemma : (0 0 1 2)\n"), "4: a cycle is not negative");
  EXPECT_EQ(refuting(triangle("[5,9]"), "lemma : (0 2 1 3)\n"), "4: there is no point 3");
  EXPECT_EQ(refuting(triangle("[5,9]"), ""), "4: the steps end without a contradiction");
  EXPECT_THAT(refuting(triangle("[5,9]"), "lemma :\n"), HasSubstr("do not refute"));
}

TEST(ProofRules, StrictBoundsAddUpAsAmongReals) {
  const std::string chain = "a - b in (0,1)\nb - c in (0,1)\na - c in [1,1]\n";
  EXPECT_THAT(refuting(chain, "lemma : (0 0 1 2)\n"), HasSubstr("not negative"));
  EXPECT_THAT(refuting(chain, "lemma : (0 2 1 0)\n"), HasSubstr("not negative"));
  const auto script = [](const std::string& sort) {
    return "(declare-const x " + sort + ")(declare-const y " + sort + ")(assert (< x y))(assert (< (- y x) 1))";
  };
  EXPECT_EQ(refuting(script("Int"), "", "a.smt2"), "proved fails");
  EXPECT_THAT(refuting(script("Real"), "", "a.smt2"), HasSubstr("without a contradiction"));
}

TEST(ProofRules, AHintIsAUnitClauseThatCameBefore) {
  const std::string problem = "a - b in [0,1] or a - c in [0,1]\na - b in [5,6]\nb - c in [0,1]\n";
  EXPECT_EQ(refuting(problem, "lemma : 1 (0 0 1 2)\n"), "proved fails");
  EXPECT_EQ(refuting(problem, "lemma -2 : (0 0 1 2)\nlemma : 1\n"), "proved fails");
  EXPECT_EQ(refuting(problem, "lemma : -1\n"), "4: there is no clause -1");
  EXPECT_EQ(refuting("a - b in [0,1] or a - c in [0,1]\n", "lemma : 1\n"),
            "4: clause 1 has two literals that can be true");
}

TEST(ProofRules, ACaseLeavesItsOtherSide) {
  const std::string problem = "a - b in [0,0]+[4,4]\nb - c in [0,0]\na - c in [2,2]\n";
  const std::string low = "case (1 0 0)\nlemma : (0 2 1 0)\nend\n";
  EXPECT_EQ(refuting(problem, low + "lemma : (0 0 1 2)\n"), "proved fails");
  EXPECT_THAT(refuting(problem, low), HasSubstr("without a contradiction"));
  EXPECT_THAT(refuting(problem, "case (1 0 0)\nend\nlemma : (0 0 1 2)\n"), HasSubstr("without a contradiction"));
  EXPECT_THAT(refuting(problem, low + "lemma : -1\n"), HasSubstr("no clause -1"));
}

TEST(ProofRules, AnOverloadCountsEveryTask) {
  const auto shop = [](int latest) {
    std::string text;
    for (const char* task : {"a", "b", "c"}) text += std::string(task) + " - o in [0," + std::to_string(latest) + "]\n";
    for (const char* pair : {"b - a", "c - a", "c - b"}) text += std::string(pair) + " in (-inf,-2]+[2,inf)\n";
    return text;
  };
  // The points are a, o, b and c. Each atom puts the task that is named first before the other.
  const std::string atoms = "atom 2 0 * -4\natom 3 0 * -4\natom 3 2 * -4\n";
  EXPECT_EQ(refuting(shop(3), atoms + "overload 1 0 -4 2 -4 3 -4 : 10 11 12\n"), "proved fails");
  EXPECT_THAT(refuting(shop(4), atoms + "overload 1 0 -4 2 -4 3 -4 : 10 11 12\n"), HasSubstr("fit into"));
  EXPECT_THAT(refuting(shop(4), atoms + "overload 1 0 -6 2 -6 3 -6 : 10 11 12\n"), HasSubstr("may overlap"));
  EXPECT_THAT(refuting(shop(4), atoms + "overload 1 0 -4 2 -4 2 -4 : 10 10 10\n"), HasSubstr("may overlap"));
}

TEST(ProofRules, ValuesNeedBothHalves) {
  const std::string problem = "a - b in [1,2]\nb - c in [1,2]\na - c in [0,3]\n";
  const std::string removal = "bound 0 0 2 -4 : (0 0 1 2)\n";
  const std::string shown = "times 1 2 1 0 :\nwitness (0 3 : 0 2) (2 -1 : 1)\n";
  const std::string values = "values 2 4\nvalues 2 4\nvalues 4 6\n";
  EXPECT_EQ(tightening(problem, removal + shown, values), "proved [1,2] [1,2] [2,3]");
  EXPECT_THAT(tightening(problem, shown, values), HasSubstr("not the values that the steps leave"));
  EXPECT_THAT(tightening(problem, shown, "values 2 4\nvalues 2 4\nvalues 0 6\n"), HasSubstr("have no witness"));
  EXPECT_THAT(tightening(problem, removal + "times 1 2 1 0 :\nwitness (0 3 : 0 2)\n", values), HasSubstr("no witness"));
  EXPECT_THAT(tightening(problem, removal + "times 1 2 1 0 :\nwitness (0 4 : 0 2)\n", values),
              HasSubstr("breaks clause"));
}

TEST(ProofRules, AWitnessDoesNotSlideAcrossAGap) {
  const std::string problem = "a - b in [0,1]+[3,4]\nb - c in [0,0]\nmeasure a - c\n";
  EXPECT_THAT(tightening(problem, "times 1 0 0 0 :\nwitness (0 4 : 2)\n", ""), HasSubstr("breaks clause 1"));
}

TEST(ProofRules, AnEndlessRangeNeedsAWitnessBeyondEverySum) {
  const std::string problem = "a - b in [1,inf)\n";
  EXPECT_EQ(tightening(problem, "times 1 1 0 :\nwitness (0 99999999999999999999999 : 0)\n", "values 2 *\n"),
            "proved [1,inf)");
  EXPECT_THAT(tightening(problem, "times 1 1 0 :\nwitness (0 3 : 0)\n", "values 2 *\n"), HasSubstr("no witness"));
}

TEST(ProofRules, HalfTicksCountAsValues) {
  // In whole ticks alone, the open cell would be ruled out.
  const std::string steps = "times 1 0 0 :\natom 1 0 1 1\nlemma -2 :\n";
  EXPECT_THAT(tightening("a - b in [0,1]\n", steps, ""), HasSubstr("do not refute"));
}

TEST(ProofRules, SumsDoNotOverflow) {
  const std::string huge = "9223372036854775806";
  const std::string steps =
      "atom 0 1 * " + huge + "\natom 1 2 * " + huge + "\natom 2 0 * 0\nlemma -3 -4 -5 : (0 0 1 2)\n";
  EXPECT_THAT(refuting("a - b in (-inf,inf)\nb - c in (-inf,inf)\n", steps), HasSubstr("not negative"));
}

TEST(ProofRules, ARequirementIsNotMetForWantOfATiming) {
  const std::string problem = "a - b in [1,2]\na - b in [3,4]\nrequire a - b in [0,9]\n";
  const std::string section = "claim requirements\nrefuted\nend\n";
  EXPECT_EQ(outcome_of_proof("a.tcsp", problem, section + "verdict fails\n"), "proved fails");
  EXPECT_THAT(outcome_of_proof("a.tcsp", problem, section + "verdict holds\n"), HasSubstr("do not prove"));
  EXPECT_THAT(outcome_of_proof("a.tcsp", "a - b in [1,2]\nrequire a - b in [0,1]\n",
                               "claim requirements\nsolved\ntimes 1 1 0 :\nend\nverdict holds\n"),
              HasSubstr("do not prove"));
}

TEST(ProofRules, HoldsNeedsEveryQuestion) {
  const std::string script = "(declare-const p Bool)(check-sat)(assert false)(check-sat)";
  const std::string first = "claim consistent\nsolved\ntimes 1 0 :\nend\n";
  EXPECT_THAT(outcome_of_proof("a.smt2", script, first + "verdict holds\n"), HasSubstr("do not prove"));
  EXPECT_THAT(outcome_of_proof("a.smt2", script, first + "open\nverdict holds\n"), HasSubstr("do not prove"));
  EXPECT_EQ(outcome_of_proof("a.smt2", script, first + "refuted\nlemma : 1\nend\nverdict fails\n"), "proved fails");
}

}  // namespace
}  // namespace taut::verify
