// Whether timers are used properly: each stop and timeout finds its timer running, in every order that coregions
// allow, and none runs at the end. Each timer costs only the nodes between its events.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

// One piece of evidence for each event at fault.
std::vector<evidence::Timed> improper_timers(const FlatGraph& graph, Control& control);

}  // namespace taut::msg
