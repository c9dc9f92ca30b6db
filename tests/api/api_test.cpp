#include <gmock/gmock.h>
#include <taut/taut.h>

#include <thread>

#include "api/result.h"
#include "generators/generators.h"

namespace {

using taut::Problem;
using taut::Result;
using taut::Verdict;

TEST(Api, BuildsChecksAndTightensANetwork) {
  Problem problem;
  problem.constrain("b", "a", "[1,2]+[5,6]").constrain("c", "b", "(0,1]").measure("c", "a");
  EXPECT_EQ(problem.tighten().constraints.at(2).tight, "(1,3]+(5,7]");
  EXPECT_EQ(problem.check().evidence.at(0).schedule.size(), 3);
  const Result result = problem.constrain("c", "a", "[4]").check();
  EXPECT_EQ(result.verdict, Verdict::fails);
  EXPECT_EQ(result.evidence.at(0).places.back().line, 4);
  EXPECT_THROW(problem.constrain("a - b in [1] or c", "d", "[1]"), std::invalid_argument);
  EXPECT_THROW(problem.constrain("a", "b", "[1]\nc - d in [2]"), std::invalid_argument);
}

TEST(Api, VerifyIsAnOptionOfCheckAndTighten) {
  const Problem problem = Problem::parse("b - a in [1,2]", "tcsp");
  EXPECT_THAT(problem.check({.verify = true}).json, testing::HasSubstr(R"("options":"--verify")"));
  EXPECT_THAT(problem.tighten({.verify = true}).json, testing::HasSubstr("--verify"));
  EXPECT_FALSE(problem.check().verified);
  EXPECT_EQ(problem.explain({.verify = true}).verdict, Verdict::refused);
}

TEST(Api, AResultSaysWhatTheCheckersFound) {
  taut::write::Report report;
  report.answer.is_verified = true;
  EXPECT_TRUE(taut::api::result_of(report, {}).verified);
  EXPECT_FALSE(taut::api::result_of(report, {}).rejected);
  report.properties.push_back({"consistent", taut::write::Answer::unknown({taut::Doubt::rejected})});
  EXPECT_FALSE(taut::api::result_of(report, {}).verified);
  EXPECT_TRUE(taut::api::result_of(report, {}).rejected);
}

TEST(Api, LoadsFilesAndRefusesBadOnes) {
  const Result races = Problem::load(TAUT_SOURCE "/data/call.mpr").check({}, {"race-free"});
  EXPECT_EQ(races.properties.at("race-free"), Verdict::fails);
  EXPECT_EQ(Problem::load("no-such-file.mpr").check().verdict, Verdict::refused);
  const Problem unset = Problem::parse("\nb - a in [T]", "tcsp");
  EXPECT_EQ(unset.check().reason.line, 2);
  EXPECT_EQ(unset.tighten({.constants = {{"T", "3"}}}).constraints.at(0).tight, "[3,3]");
  EXPECT_EQ(unset.check({.constants = {{"T", "3"}, {"U", "1"}}}).verdict, Verdict::refused);
}

TEST(Api, ChecksTheOtherModelsAndGivesTheirTraces) {
  const Problem machines = Problem::load(TAUT_SOURCE "/data/machines/alternating-bit.fsm");
  EXPECT_EQ(machines.check({.capacity = 1}, {"overflow-free"}).evidence.at(0).trace.size(), 3);
  EXPECT_EQ(machines.check({.capacity = 0}).verdict, Verdict::refused);
  EXPECT_EQ(Problem::load(TAUT_SOURCE "/data/automata/handshake.tck").check({}, {"never gone"}).verdict,
            Verdict::fails);
  EXPECT_EQ(Problem::load(TAUT_SOURCE "/data/clocks/pipeline.lc").check().evidence.at(0).steps.size(), 4);
}

TEST(Api, LimitsAndCancellingGiveUnknown) {
  const Problem hard = Problem::parse(taut::generators::disjunctive_network({.size = 300}), "tcsp");
  EXPECT_THAT(hard.check({.time_limit = std::chrono::milliseconds(50)}).reason.text, testing::HasSubstr("time limit"));
  Result result;
  {
    const std::jthread asking([&](const std::stop_token& cancel) { result = hard.check({.cancel = cancel}); });
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  EXPECT_EQ(result.verdict, Verdict::unknown);
  EXPECT_EQ(result.reason.text, "interrupted");
}

}  // namespace
