// Which `time` clauses of a chart are stated times.
#pragma once

#include "base/control.h"
#include "msg/building/sketch.h"

namespace taut::read::z120 {

// Those between a send and its own receipt, and those between an event that is no receipt and the event above it.
void mark_stated_times(const msg::Sketch& sketch, msc::Declarations& declarations, Control* control);

}  // namespace taut::read::z120
