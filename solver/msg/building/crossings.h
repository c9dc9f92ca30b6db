// Messages whose ends lie in different scopes of a sketch, such as a request that each branch of an `alt` receives.
#pragma once

#include "msg/building/sketch.h"

namespace taut::msg {

// Whether every path to the event, or through its scope, passes one of the others.
bool always_meets(const Sketch& sketch, msc::EventId event, std::span<const msc::EventId> others);

// Adds the crossings, if these are the ends of one message: no path has two sends, or two receipts, or a receipt alone.
// Otherwise it is not clear which send a receipt belongs to.
[[nodiscard]] bool add_crossings(Sketch& sketch, std::span<const msc::EventId> sends,
                                 std::span<const msc::EventId> receipts);

}  // namespace taut::msg
