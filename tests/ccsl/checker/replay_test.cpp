#include "ccsl/checker/replay.h"

#include "ccsl/definition.h"
#include "read/lc.h"
#include "support/answers.h"
#include "support/rejections.h"

namespace taut::test {
namespace {

// Each step has a bit for each clock.
std::vector<ccsl::Step> clock_steps(const ccsl::Specification& specification, const Ticking& schedule) {
  std::vector<ccsl::Step> steps;
  for (const unsigned bits : schedule) {
    steps.emplace_back();
    for (std::size_t clock = 0; clock < specification.clocks.size(); ++clock)
      steps.back().push_back(((bits >> clock) & 1) != 0);
  }
  return steps;
}

std::string ruling_on_lasso(const ccsl::Specification& specification, const Ticking& schedule, std::size_t loop,
                            Work budget = kUsualBudget) {
  const Control control({.threads = 1, .budget = budget, .verifies = true});
  return ruling_of([&] {
    return ccsl::checker::confirm_endless(specification, {clock_steps(specification, schedule), loop}, control);
  });
}

// These specifications count so little that a loop which is to fail does so within 12 rounds.
bool lasts_twelve_rounds(const DefinedClocks& defined, Ticking schedule, std::size_t loop) {
  const Ticking round(schedule.begin() + static_cast<std::ptrdiff_t>(loop), schedule.end());
  for (std::size_t count = 0; count < 12 * round.size(); ++count) {
    schedule.push_back(round[count % round.size()]);
    if (!defined.allows(schedule)) return false;
  }
  return true;
}

TEST(ClockReplay, AgreesWithTheDefinitionsOnRandomSchedules) {
  const Control control({.threads = 1});
  std::set<std::string> rulings;
  for (std::uint64_t seed = 0; seed < seeds(1500); ++seed) {
    const DefinedClocks defined(seed);
    SCOPED_TRACE(defined.text);
    const ccsl::Specification specification = read::read_lc(defined.text);
    // The definitions know nothing of the clocks that the parts of an expression get.
    if (specification.clocks.size() > 4) continue;
    Random random(seed);
    for (Ticking schedule; schedule.size() < 6;) {
      const std::vector<unsigned> allowed = defined.steps_after(schedule);
      const std::string dead = ruling_of([&] {
        return ccsl::checker::confirm_deadlock(specification, clock_steps(specification, schedule), control);
      });
      ASSERT_EQ(dead, allowed.empty() ? "confirmed" : "rejected: a step can follow the deadlock");
      rulings.insert("deadlock " + dead);
      schedule.push_back(random.below(16));
      ASSERT_EQ(ruling_on_lasso(specification, schedule, 0).ends_with("not allowed"), !defined.allows(schedule));
      if (allowed.empty()) break;
      schedule.back() = allowed[random.below(allowed.size())];
      const std::size_t loop = random.below(schedule.size());
      const std::string endless = ruling_on_lasso(specification, schedule, loop);
      ASSERT_EQ(endless == "confirmed", lasts_twelve_rounds(defined, schedule, loop)) << endless;
      rulings.insert(endless);
    }
  }
  EXPECT_EQ(rulings.size(), 4);
}

TEST(ClockReplay, SeesALoopFailLateOrSaysThatItCannot) {
  const auto with = [](const char* constraint) {
    return read::read_lc(fmt::format("Specification s {{ Clock a b c [ {} ] }}", constraint));
  };
  for (const char* constraint : {"Precedence a < (max: 1000000000) b", "Precedence b < (init: 1000000000) a",
                                 "Let b be a $ 5000", "Let b be every 5000 a from 4999", "Let b be a $ 5000 on a"})
    EXPECT_THAT(ruling_on_lasso(with(constraint), {1}, 0), HasSubstr("cannot be repeated")) << constraint;
  EXPECT_EQ(ruling_on_lasso(with("Let b be a $ 5000"), {1}, 0, 1000), "undecided");
  EXPECT_EQ(ruling_on_lasso(with("Let b be c $ 5000 on a"), {1}, 0), "confirmed");
  Ticking lead(50, 0b101);
  lead.push_back(0b010);
  EXPECT_THAT(ruling_on_lasso(with("Let c be inf(a, b)"), lead, 50), HasSubstr("cannot be repeated"));
  const ccsl::Specification dead = with("Precedence a < b < c < a");
  EXPECT_TRUE(ccsl::checker::confirm_deadlock(dead, {}, Control({.threads = 1})));
  EXPECT_FALSE(ccsl::checker::confirm_deadlock(dead, {}, Control({.threads = 1, .budget = 1, .verifies = true})));
}

TEST(ClockReplay, JudgesAFormulaOnTheEndlessSchedule) {
  const ccsl::Specification specification = read::read_lc("Specification s { Clock a b c }");
  const evidence::ClockSchedule lasso{clock_steps(specification, {0b001, 0b010, 0b100, 0b100}), 1};
  const auto ruling = [&](const std::string& formula) {
    return ruling_of([&] {
      ccsl::checker::confirm_broken(read::read_ltl(formula, specification), lasso);
      return true;
    });
  };
  for (const std::string met : {"a", "G F b", "F G !a", "X X X X b", "G (c -> c U b)", "X (!a W a)"}) {
    EXPECT_THAT(ruling(met), HasSubstr("meets the formula")) << met;
    EXPECT_EQ(ruling("!(" + met + ")"), "confirmed") << met;
  }
}

TEST(ClockReplay, OnlyAVerdictWithAScheduleIsVerified) {
  const std::string text = "Specification s { Clock a b [ Alternates a ~ b ] }";
  const run::Request request{.resources = {.verifies = true}};
  EXPECT_TRUE(answer_to(text, "periodic", request).is_verified);
  EXPECT_TRUE(answer_to(text, "ltl G a", request).is_verified);
  EXPECT_FALSE(answer_to(text, "ltl G F a", request).is_verified);
  EXPECT_FALSE(answer_to(text, "deadlock-free", request).is_verified);
  EXPECT_TRUE(
      answer_to("Specification s { Clock a b [ Precedence a < b < a ] }", "deadlock-free", request).is_verified);
}

}  // namespace
}  // namespace taut::test
