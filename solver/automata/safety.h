// The questions about reachable states: `E<>`, `A[]` and freedom from deadlock.
//
// With the method `unfolding`, which needs a network without an obstacle to it, the configurations of the unfolding are
// asked first. Zones answer what these leave in doubt, and whatever tests a clock.
#pragma once

#include <functional>

#include "automata/options.h"
#include "automata/query.h"
#include "base/control.h"
#include "evidence/automata.h"

namespace taut::automata {

// Queries that test no clock need the same zones, so one search can serve them all.
bool can_share_search(const Query& query);

// Hands over each answer as soon as it is known, with the index of its query. Throws StepError, and ReachedStepError if
// some state is sought in vain but a step is in error.
void check_safety(const System& system, std::span<const Query* const> queries, Options options, Control& control,
                  const std::function<void(std::size_t, evidence::AutomataAnswer)>& take);

// From every reachable state a step can be taken, and time can go on for ever. Throws likewise.
evidence::AutomataAnswer check_deadlock_free(const System& system, Options options, Control& control);

struct LockSearch {
  std::optional<evidence::RunToState> run{};
  bool is_by_unfolding = false;
};
// For a state from which time cannot go on for ever. Throws likewise.
LockSearch find_run_to_time_lock(const System& system, Options options, Control& control);

}  // namespace taut::automata
