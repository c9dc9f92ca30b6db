// The timing questions about one basic chart.
#pragma once

#include "msc/timing.h"

namespace taut {

// The visual order has a cycle.
Evidence show_cycle(const OrderedChart& ordered, const Declarations& declarations);

// The constraints between events that the chart leaves unordered.
std::vector<Evidence> improper_constraints(const OrderedChart& ordered, const Declarations& declarations);

Answer check_chart(const OrderedChart& ordered, const Rules& rules, const Settings& settings, Control& control);
Tightening tighten_chart(const OrderedChart& ordered, const Rules& rules, const Settings& settings, Control& control);

}  // namespace taut
