// All that a network says about a few of its points, as a union of zones.
//
// Each round finds a solution outside the zones so far and adds the zone of its scenario, so the cost follows the
// size of the result and not the number of scenarios.
#pragma once

#include "dbm/federation.h"
#include "tcsp/targets.h"

namespace taut::tcsp {

// Throws Undecided after so many rounds.
dbm::Federation project(Network network, std::span<const PointId> points, Control& control,
                        std::size_t most_rounds = SIZE_MAX);

// Demands that these points, in this order, lie in the zone.
void add_zone(Network& network, const dbm::Zone& zone, std::span<const PointId> points);

}  // namespace taut::tcsp
