// Why a network has no solution: a set of its constraints that has none, although every smaller one has.
//
// A negative cycle among the hulls, or else the block or stretch that fails, gives a first candidate. Constraints are
// then dropped in chunks that halve down to single ones. That can cost as many searches as the conflict has members,
// each as hard as the first, so it runs under a budget of work and says whether it got to the end.
// Where the first search was too hard for that, the conflict comes from assumptions instead: see selectors.h.
#pragma once

#include "tcsp/targets.h"

namespace taut::explain {

struct Conflict {
  std::vector<ConstraintId> constraints;  // ascending
  bool irreducible = false;
};

inline constexpr Work kUsualConflictBudget = kUsualBudget / 5 * 3;

// Whether the usual budget is too small to repeat a search with so many conflicts for each constraint.
bool is_hard_to_repeat(std::size_t constraints, std::uint64_t conflicts);
// Nothing, if the search is hard to repeat. An unlimited budget stays.
Work budget_for_conflict(std::size_t constraints, std::uint64_t conflicts, Work budget);
// How many conflicts search::find_core may meet, after a refutation with so many. None without a budget.
std::uint64_t allowance_for_core(std::uint64_t conflicts, Work budget);

// The network has no solution. Constraints with `structural` set, such as the order of a chart's events, are taken for
// granted: the conflict is irreducible given all of them, and lists them only if they conflict by themselves.
// A limit does not throw here; it only leaves the conflict larger.
Conflict find_conflict(const Network& network, const std::vector<bool>& structural, Work budget, Control& control);

}  // namespace taut::explain
