// The baseline that lists scenarios: plain backtracking, one constraint after another, without learning (Dechter,
// Meiri and Pearl, "Temporal constraint networks", 1991). The minimal network is the union of the scenarios' closures.
// Exponential in the number of unions. An idle worker takes over an untried interval of a busy one.
#pragma once

#include "tcsp/targets.h"

namespace taut::tcsp {

std::optional<Scenario> backtrack_to_scenario(const Network& network, Control& control);
bool tighten_by_backtracking(const Network& network, Targets& targets, Control& control);

}  // namespace taut::tcsp
