// Zones around all frontiers that the paths of a graph can reach, found by pushing them forward until nothing is new.
//
// A loop that keeps bringing new frontiers is *widened*: the bounds that still move are dropped (Cousot and Cousot,
// "Abstract interpretation", 1977). A folded loop is passed at once, by powers of the relation of one round.
#pragma once

#include "msg/checking/steps.h"

namespace taut::msg::checking {

// The zones are frontiers before the step.
using Watcher = std::function<void(const Step&, const Zones&)>;

// Shows the watcher every frontier with which a path comes to a step, and perhaps more. Returns whether it has shown
// no more. All steps have been made, and the precision is `exact` or `wider`. Throws GaveUp.
bool show_all_frontiers(const Steps& steps, Precision precision, const Watcher& watcher, Budget& budget);

// Whether it is confirmed that no run has a timing. Rejects that claim if it sees one that has.
[[nodiscard]] bool confirm_no_run(const FlatGraph& graph, const Control& control);

}  // namespace taut::msg::checking
