// Reachability over zones, with inclusion and extrapolation, for any network.
//
// Extra-LU+ widens a zone beyond the largest lower and upper constants of its clocks, which leaves finitely many zones.
// It is sound because each valuation that it adds is simulated by one that was there: that one can take the same
// edges, after some delays. So the same locations and integers are reached, and each path of zones has a real run.
// That needs guards without differences of clocks, and the reader refuses those (Behrmann, Bouyer, Larsen and Pelánek,
// "Lower and Upper Bounds in Zone-Based Abstractions of Timed Automata", 2006). A zone that another one of its state
// includes is dropped, since all its successors are among the other's.
//
// Nodes wait by how far their processes have gone round their cycles, and those that have gone equally far are expanded
// as parallel tasks. A zone holds only the active clocks, and its memory is used again once another includes it.
// The search always ends, so it has no budget of work.
#pragma once

#include <optional>

#include "automata/checker/fixed_point.h"
#include "automata/stepper.h"
#include "base/control.h"

namespace taut::automata {

struct Path {
  Values initial;
  std::vector<Transition> transitions;
};

struct Reached {
  std::optional<Path> path;                  // to a state with all labels
  std::optional<evidence::StepFault> fault;  // the first in the file, of the steps that can be reached
  std::optional<Path> path_to_fault;         // and to the state in which that step begins
  std::uint64_t discrete_states = 0;
  // Copies the zones for the checker. It is set unless there is a path, and needs the tables.
  std::function<checker::FixedPoint()> zones{};
};

// With no labels, the whole space is searched.
Reached search_zones(const Tables& tables, const Labels& labels, Control& control);

// The zones of the whole space, for a verdict that was found in another way. That is not worth any price, so this
// search throws Undecided beyond the budget. It takes one thread, since the work of several depends on chance.
checker::FixedPoint find_fixed_point(const Tables& tables, Control& control);

}  // namespace taut::automata
