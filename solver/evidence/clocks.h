// The evidence about a specification of logical clocks.
#pragma once

#include <variant>

#include "evidence/answer.h"

namespace taut::evidence {

struct ClockSchedule {
  std::vector<std::vector<bool>> steps{};  // each by clock: whether it ticks
  std::optional<std::size_t> loop{};       // the steps from this one on repeat for ever
};

// No step can follow the schedule.
struct ClockDeadlock {
  ClockSchedule schedule{};
};

struct PeriodicSchedule {
  ClockSchedule schedule;
  bool breaks_formula = false;
};

// Every schedule ends in a deadlock.
struct NoEndlessSchedule {
  bool is_about_formula = false;
};

// The states do not end, but those with capped counters do, and none of those is a deadlock.
struct NoDeadlockWithCaps {};

// A formula says nothing of the schedules that end in a deadlock, and there are some.
struct UnjudgedDeadlocks {};

using ClocksEvidence =
    std::variant<ClockDeadlock, PeriodicSchedule, NoEndlessSchedule, NoDeadlockWithCaps, UnjudgedDeadlocks>;
using ClocksAnswer = Answer<ClocksEvidence>;

}  // namespace taut::evidence
