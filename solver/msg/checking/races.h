// Checks that no timing of a run swaps two events of an instance that are drawn in an order.
//
// Within a chart, msc/swaps.h lists the pairs that the causal order leaves open. Across nodes, each instance's last
// event is carried along, and its next events must not come before it. Every other pair is linked by a chain of these.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg::checking {

// The graph is read in causal order. Whether the claim was confirmed within the budget. Rejects it if it is sure of a
// run with a race.
[[nodiscard]] bool confirm_race_free(const FlatGraph& graph, Control& control);

}  // namespace taut::msg::checking
