// The untimed races of one chart: two events of an instance that the visual order ranks and the causal order does not.
//
// An instance's events fall into a few causal chains. One sweep over the chart for each chain tells how much of it
// precedes every event, so the cost is that of the sweeps and of the result.
#pragma once

#include "base/control.h"
#include "msc/order.h"

namespace taut::msc {

// Sorted. The later event of each is a receive. Throws Undecided beyond a million.
std::vector<Precedence> untimed_races(const OrderedChart& ordered, const Order& causal, Control& control);

}  // namespace taut::msc
