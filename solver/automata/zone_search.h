// Reachability over zones, with inclusion and Extra-LU+, for any network.
//
// Nodes wait by how far their processes have gone round their cycles, and those that have gone equally far are expanded
// as parallel tasks. A zone holds only the active clocks, and its memory is used again once another includes it.
#pragma once

#include <optional>

#include "automata/stepper.h"
#include "base/control.h"

namespace taut::automata {

struct Path {
  Values initial;
  std::vector<Transition> transitions;
};

struct Reached {
  std::optional<Path> path;           // to a state with all labels
  std::optional<StepError> error;     // the first in the file, of the steps that can be reached
  std::optional<Path> path_to_error;  // and to the state in which that step begins
  std::uint64_t discrete_states = 0;
};

// With no labels, the whole space is searched.
Reached search_zones(const Tables& tables, const Labels& labels, Control& control);

}  // namespace taut::automata
