// The baseline that propagates: T(i,j) is cut down to T(i,k) + T(k,j) until nothing changes.
//
// An empty set refutes the network, and where every set ends as one interval the result is exact. Otherwise it is only
// sound, and both functions throw Undecided. Constraints with several terms take no part, so they leave it inexact too.
#pragma once

#include "tcsp/targets.h"

namespace taut::tcsp {

std::optional<Scenario> scenario_by_path_consistency(const Network& network, Control& control);
bool tighten_by_path_consistency(const Network& network, Targets& targets, Control& control);

}  // namespace taut::tcsp
