// Cuts the values in question into ranges that can be witnessed or refuted apart.
#pragma once

#include "base/control.h"
#include "tcsp/targets.h"

namespace taut::tcsp {

struct Slice {
  std::uint32_t target;
  IntervalSet values;
};

// Together they hold every value of every target. A target is cut only to make `least` of them, and only at whole
// ticks, so there may be fewer. The network must have room, as require_room demands. Throws Stopped.
std::vector<Slice> slice_targets(const Network& network, const Targets& targets, std::size_t least, Control& control);

}  // namespace taut::tcsp
