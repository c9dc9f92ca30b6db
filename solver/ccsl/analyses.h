// The questions about a specification of logical clocks. They throw Undecided where there are too many states for an
// answer: a million, or those within `depth` steps.
#pragma once

#include "ccsl/counters.h"
#include "evidence/untyped.h"
#include "explore/temporal.h"

namespace taut::ccsl {

using Counts = std::map<std::string, std::string>;
using Depth = std::optional<std::uint32_t>;

// Of one search without a depth, over all its threads.
inline constexpr std::uint64_t kMostTransitions = 100'000'000;

// `schedules` of exactly so many steps, and `deadlocks` of at most so many. Each state counts the schedules that reach
// it.
Counts count_schedules(const Specification& specification, std::uint32_t steps, Control& control);
Counts count_states(const Specification& specification, Depth depth, Control& control,
                    std::uint64_t most_transitions = kMostTransitions);

evidence::OldAnswer check_deadlock_free(const Specification& specification, Depth depth, Control& control);
// Some schedule is a prefix and a loop that repeats for ever.
evidence::OldAnswer check_periodic(const Specification& specification, Depth depth, Control& control);
// There is an endless schedule, and every one meets the formula, whose atoms are clocks.
evidence::OldAnswer check_ltl(const Specification& specification, const explore::TemporalFormula& formula, Depth depth,
                              Control& control);

evidence::Evidence show_steps(const Specification& specification, std::span<const Step> steps, std::string kind,
                              std::string message);

}  // namespace taut::ccsl
