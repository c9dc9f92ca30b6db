// The timing questions about one basic chart.
#pragma once

#include "msc/timing.h"

namespace taut::msc {

// The visual order has a cycle.
evidence::Contradiction show_cycle(const OrderedChart& ordered);

// The constraints between events that the chart leaves unordered.
std::vector<evidence::UnorderedEnds> improper_constraints(const OrderedChart& ordered);

evidence::TimedAnswer check_chart(const OrderedChart& ordered, const Rules& rules, const explain::Options& options,
                                  Control& control);
evidence::Tightening tighten_chart(const OrderedChart& ordered, const Rules& rules, const explain::Options& options,
                                   Control& control);

}  // namespace taut::msc
