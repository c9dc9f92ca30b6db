// The timing questions about one basic chart.
#pragma once

#include "msc/timing.h"

namespace taut::msc {

// The visual order has a cycle.
evidence::Evidence show_cycle(const OrderedChart& ordered, const Declarations& declarations);

// The constraints between events that the chart leaves unordered.
std::vector<evidence::Evidence> improper_constraints(const OrderedChart& ordered, const Declarations& declarations);

evidence::Answer check_chart(const OrderedChart& ordered, const Rules& rules, const explain::Settings& settings,
                             Control& control);
evidence::Tightening tighten_chart(const OrderedChart& ordered, const Rules& rules, const explain::Settings& settings,
                                   Control& control);

}  // namespace taut::msc
