// The queries about maximal runs: `E[]`, `A<>` and `-->`.
//
// With the method `unfolding`, that answers those whose conditions do not depend on clocks.
#pragma once

#include "automata/maximal_runs.h"
#include "automata/options.h"
#include "automata/timed_run.h"

namespace taut::automata {

// Throws StepError, and ReachedStepError if it finds no run but a step in error.
evidence::AutomataAnswer check_liveness(const System& system, const Query& query, Options options, Control& control);

// Ends the follower's run in a loop, whose marks are the last that it has followed, or else for good, and brings it
// before the checker. Nothing if that end is not real.
std::optional<evidence::MaximalRun> maximal_run(Follower& follower, std::span<const std::uint32_t> loop, RunClaim claim,
                                                evidence::MaximalRun::Use use, const Tables& tables, Control& control);

}  // namespace taut::automata
