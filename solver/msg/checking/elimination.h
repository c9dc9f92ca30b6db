// What a network allows for some of its points.
//
// The constraints are taken in the order of their latest points, and a union of zones holds all that those so far
// allow. A point enters the zones with its first constraint and leaves them with its last. A chart's points ascend in
// its order, so the zones stay about as large as the chart is wide.
#pragma once

#include "base/network.h"
#include "msg/checking/zones.h"

namespace taut::msg::checking {

// The zones have `carried` points that the network does not know, and then its first few. The result has the carried
// ones, and then those that are `kept`.
Zones solutions(const Network& network, Zones zones, std::size_t carried, std::span<const PointId> kept,
                Precision precision, Budget& budget);

}  // namespace taut::msg::checking
