#include "machines/checker/replay.h"

#include "machines/checks.h"
#include "read/fsm.h"
#include "support/answers.h"
#include "support/rejections.h"

namespace taut::test {
namespace {

using MachineFindings = std::vector<evidence::MachinesEvidence>;

// It has every flaw.
class MachineReplay : public testing::Test {
 protected:
  [[nodiscard]] std::string ruling(const MachineFindings& findings, machines::Options options = {1}) const {
    return ruling_of([&] { return machines::checker::confirm_counterexample(system, options, findings); });
  }

  machines::System system = read::read_fsm(
      ".outputs .state graph  a 1 ! ask b  b 1 ? yes a progress  b tau again a  a 1 ! bye c .marking a .end\n"
      ".outputs .state graph  p 0 ? ask q  q 0 ! yes p .marking p .end\n.lossy 0 1\n.corrupting 1 0 noise\n");
  Control control{{.threads = 1}};
  machines::Checker checker{system, {1}, control};
};

TEST_F(MachineReplay, RejectsEachChangeToATrace) {
  for (const machines::Flaw flaw :
       {machines::kDeadlock, machines::kUnspecifiedReception, machines::kOverflow, machines::kStuck}) {
    SCOPED_TRACE(static_cast<int>(flaw));
    const auto found = std::get<evidence::FlawedState>(checker.check_free_of(flaw).evidence.at(0));
    ASSERT_EQ(ruling({found}), "confirmed");
    for (std::size_t index = 0; index < found.trace.steps.size(); ++index) {
      for (std::uint32_t step = 0; step <= system.edges.size() + system.faults.size(); ++step) {
        evidence::FlawedState changed = found;
        changed.trace.steps[index] = step;
        EXPECT_EQ(ruling({changed}) == "confirmed", step == found.trace.steps[index]);
      }
    }
    // The trace is a shortest one.
    evidence::FlawedState shorter = found;
    shorter.trace.steps.pop_back();
    shorter.trace.states.pop_back();
    EXPECT_THAT(ruling({shorter}), HasSubstr("lacks the flaw"));
    evidence::FlawedState later = found;
    later.trace.steps.erase(later.trace.steps.begin());
    later.trace.states.erase(later.trace.states.begin());
    EXPECT_THAT(ruling({later}), HasSubstr("initial state"));
  }
  EXPECT_THAT(ruling(checker.check_free_of(machines::kOverflow).evidence, {2}), HasSubstr("lacks the flaw"));
  const MachineFindings deadlock = checker.check_free_of(machines::kDeadlock).evidence;
  system.machines[1].nodes[0].may_rest = true;
  EXPECT_THAT(ruling(deadlock), HasSubstr("lacks the flaw"));
}

TEST_F(MachineReplay, ALivelockClosesAndMakesNoProgress) {
  const auto found = std::get<evidence::MachineLivelock>(checker.check_livelock_free().evidence.at(0));
  ASSERT_EQ(ruling({found}), "confirmed");
  for (const std::size_t loop : {*found.trace.loop + 1, found.trace.steps.size()})
    EXPECT_THAT(ruling({evidence::MachineLivelock{{found.trace.states, found.trace.steps, loop}}}), HasSubstr("close"));
  system.edges[0].is_progress = true;
  EXPECT_THAT(ruling({found}), HasSubstr("makes progress"));
}

TEST_F(MachineReplay, AnAmbiguityHasTwoStates) {
  const MachineFindings found = checker.check_unambiguous().evidence;
  ASSERT_EQ(ruling(found), "confirmed");
  EXPECT_THAT(ruling({found[0]}), HasSubstr("only one state"));
  EXPECT_THAT(ruling({found[0], found[0]}), HasSubstr("not in their queues"));
  EXPECT_EQ(ruling(checker.check_executable().evidence), "undecided");
}

}  // namespace
}  // namespace taut::test
