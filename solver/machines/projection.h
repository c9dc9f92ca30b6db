// From a graph of charts to one machine for each instance.
//
// An instance's part of all paths is an automaton with silent steps, in which a coregion is every order of its events.
// The subset construction makes it deterministic, so that a machine learns of a choice only through what it receives.
#pragma once

#include "machines/system.h"
#include "msg/building/flat.h"

namespace taut::machines {

// Throws Undecided if a machine or a coregion is too large.
System project(const msg::FlatGraph& graph, Control& control);

}  // namespace taut::machines
