#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

TEST(Generators, GiveTheSameBytesOnEveryPlatform) {
  const Finished finished = Sandbox().run(
      "for family in planted scattered dtp job-shop chart protocol tangle; do taut generate $family --seed 7; done | "
      "cksum;"
      "taut generate suite --count 50 --out s && cat s/*/* | cksum");
  EXPECT_EQ(finished.out, "3635436071 69207\n2544574353 81509\n");
}

TEST(Generators, WhatIsPlantedHasASolution) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const auto write : {generators::planted_network, generators::planted_chart, generators::protocol_graph})
      EXPECT_EQ(verdict_on(write({.seed = seed, .size = 15, .open_ends = true})), Verdict::holds) << seed;
  }
}

TEST(Generators, UnplantedFamiliesLieAtThePhaseTransition) {
  for (const auto& [write, size] :
       {std::pair(&generators::scattered_network, 30U), std::pair(&generators::disjunctive_network, 25U),
        std::pair(&generators::job_shop, 8U)}) {
    int consistent = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed)
      consistent += ask(write({.seed = seed, .size = size}), {.timing = {{.conflict_budget = 0}}}).answer.verdict ==
                            Verdict::holds
                        ? 1
                        : 0;
    EXPECT_THAT(consistent, AllOf(testing::Ge(8), testing::Le(32))) << size;
  }
}

TEST(Generators, ASuiteMixesKindsAndVerdicts) {
  std::map<Verdict, int> verdicts;
  for (std::size_t index = 0; index < 200; ++index) {
    const generators::SuiteMember member = generators::suite_member(1, index);
    ++verdicts[run::run_text(member.name, member.text(),
                             {.timing = {{.conflict_budget = 0}}, .resources = {.threads = 1}})
                   .answer.verdict];
  }
  EXPECT_EQ(verdicts[Verdict::refused], 0);
  EXPECT_GT(verdicts[Verdict::holds], 100);
  EXPECT_GT(verdicts[Verdict::fails], 10);
}

}  // namespace
}  // namespace taut::test
