#include <gmock/gmock.h>
#include <taut/taut.h>

#include "support/sandbox.h"

namespace taut::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

Problem example(const std::string& path) { return Problem::load(TAUT_SOURCE "/data/" + path); }

Problem chain() { return Problem::parse("b - a in [1,2]\nc - b in [3,4]\nmeasure c - a\n", "tcsp"); }

std::string refusal_of(const Result& result) { return result.verdict == Verdict::refused ? result.reason.text : ""; }

TEST(Api, FindsExtremesPairsAndExplanations) {
  EXPECT_EQ(chain().minimize().summary, "the least c - a is 4");
  EXPECT_EQ(chain().maximize("c - b").summary, "the greatest c - b is 4");
  EXPECT_EQ(chain().tighten({.arguments = {{"--all-pairs"}}}).pairs.size(), 3);
  EXPECT_EQ(chain().constrain("c", "a", "[0,3]").explain().evidence.at(0).figures.at("miss"), "1");
}

TEST(Api, SweepsAConstant) {
  const Result result = example("standards/nr-setup-in-time.mmd").sweep("T300", "100ms..400ms:100ms");
  ASSERT_EQ(result.evidence.size(), 2);
  EXPECT_EQ(result.evidence[0].figures.at("verdict"), "fails");
  EXPECT_EQ(result.evidence[1].figures.at("first"), "0.3");
}

TEST(Api, ExploresUnfoldsAndSchedules) {
  const Problem turns = example("clocks/pipeline.lc");
  EXPECT_EQ(turns.explore({.arguments = {{"--steps", "0"}}}).counts.at("schedules"), "1");
  EXPECT_EQ(turns.schedule({.arguments = {{"--steps", "7"}, {"--policy", "maximal"}}}).counts.at("steps"), "7");
  EXPECT_THAT(example("automata/handshake.tck").unfold().json, HasSubstr("\"prefix\":{"));
}

TEST(Api, MakesTheProductsOfTheCommand) {
  const Sandbox sandbox;
  sandbox.write("call.mmd", "sequenceDiagram\nA->>B: ask\nB->>A: reply\n");
  const Problem call = Problem::named("call.mmd", sandbox.read("call.mmd"));
  for (const auto& [command, result] :
       {std::pair("draw", call.draw()), {"project", call.project()}, {"export", call.export_smtlib()}}) {
    EXPECT_EQ(result.verdict, Verdict::holds) << result.text;
    EXPECT_EQ(result.product, sandbox.run(std::string("taut ") + command + " call.mmd").out);
  }
}

TEST(Api, AnswersScripts) {
  const Transcript transcript = answer_smtlib(
      "(set-option :seed 1)(declare-const x Int)(declare-const y Int)(assert (< (- x y) 0))(check-sat)"
      "(assert (< (- y x) 0))(check-sat)(frobnicate)");
  EXPECT_THAT(transcript.responses, ElementsAre("sat", "unsat", HasSubstr("(error \"line 1")));
  EXPECT_THAT(transcript.remarks, ElementsAre("; line 1: this option has no effect"));
  EXPECT_THROW(answer_smtlib("", {.arguments = {{"--depth", "1"}}}), std::invalid_argument);
  EXPECT_THROW(answer_smtlib("", {.constants = {{"T", "1"}}}), std::invalid_argument);
}

TEST(Api, TakesEachCommandAndOptionThatItLists) {
  ASSERT_THAT(commands(), Contains(Field(&CommandHelp::name, "schedule")));
  for (const CommandHelp& command : commands()) {
    for (const CommandHelp::Option& option : command.options) {
      if (option.value == "FILE") continue;
      const Result result = chain().ask(command.name, {.arguments = {{option.name, option.value.empty() ? "" : "1"}}});
      EXPECT_THAT(result.reason.text, testing::Not(testing::ContainsRegex("has no option|the command|internal")));
    }
  }
}

TEST(Api, RefusesBadCommandsAndArguments) {
  const auto refusal = [](const char* command, std::vector<Argument> arguments) {
    return refusal_of(chain().ask(command, {.arguments = std::move(arguments)}));
  };
  EXPECT_THAT(refusal("batch", {}), HasSubstr("is none of check, tighten"));
  EXPECT_EQ(refusal("sweep", {}), "sweep needs --vary NAME=VALUES");
  EXPECT_EQ(refusal("check", {{"--steps", "1"}}), "check has no option --steps");
  EXPECT_EQ(refusal("check", {{"--json"}}), "check has no option --json");
  EXPECT_EQ(refusal("tighten", {{"--all-pairs", "false"}}), "--all-pairs takes no value");
  EXPECT_EQ(refusal("minimize", {{"--of", "b - a"}, {"--of", "c - a"}}), "--of is given twice");
  EXPECT_THAT(refusal("check", {{"--stretch", "0"}}), HasSubstr("no whole number from 1"));
  EXPECT_THAT(refusal("check", {{"--capacity", "1"}}), HasSubstr("only to machines"));
}

TEST(Api, WritesAnOutputButNeverOverTheProblem) {
  const Sandbox sandbox;
  const std::string text = "b - a in [1,9]\nb - a in [0,2]\n";
  sandbox.write("in.tcsp", text);
  const Problem problem = Problem::load(sandbox.path() / "in.tcsp");
  const auto into = [&](const char* name) {
    return problem.tighten({.arguments = {{"--output", sandbox.path() / name}}}).verdict;
  };
  EXPECT_EQ(into("out.tcsp"), Verdict::holds);
  EXPECT_EQ(sandbox.read("out.tcsp"), "b - a in [1,2]\nb - a in [1,2]\n");
  EXPECT_EQ(into("in.tcsp"), Verdict::refused);
  EXPECT_EQ(sandbox.read("in.tcsp"), text);
}

}  // namespace
}  // namespace taut::test
