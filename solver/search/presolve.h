// What can be decided about a formula without searching: a schedule by dispatching, or a resource that is too full.
//
// Both take nearly linear time, and neither is complete. They matter because the search is weakest just there: it keeps
// a whole matrix up to date on a problem with room to spare, and needs exponential time to count.
#pragma once

#include <optional>

#include "base/control.h"
#include "dbm/potential.h"
#include "search/dictionary.h"

namespace taut::search {

// The facts of a formula, with the earliest times that meet them.
struct Facts {
  dbm::Potential forward;
  dbm::Potential mirrored;  // with time running backward, so a point's time is that of the work that must follow it

  // Nothing if they have no solution.
  static std::optional<Facts> of(const Formula& formula, dbm::Weights weights, const Control& control);
};

// Whether some points exclude each other pairwise, each for a length of its own, and need more time than their window
// has. Then there is no solution: in any order of these points, their lengths and the bounds of the window close a
// negative cycle. This is the overload check of scheduling, on cliques that are found greedily.
bool is_overloaded(const Formula& formula, dbm::Weights weights, Facts& facts, const Control& control,
                   Trace trace = {});

// Times that meet a formula which has only choices, if they are found without backtracking.
//
// Points are visited in the order of their times, and among equals that with the most work behind it first. A choice
// that the present times break is decided so that the later of its points is delayed. No other choice is decided. For a
// job shop this is a non-delay schedule by the rule "most work remaining".
std::optional<std::vector<Int128>> dispatch(const Formula& formula, dbm::Weights weights, Facts facts,
                                            const Control& control);

}  // namespace taut::search
