// The timings at the gate of a folded loop from which every path through it comes to a safe timing.
//
// Going back by one round maps the safe sets at the loop's tail to earlier ones. That is repeated until the count is
// used up, or nothing changes. Under a deadline the sets change in every round, and then many rounds are taken at once.
//
// For that, each step is cut down to one zone of its relation. Every bound that a round yields is then a minimum of
// sums of the bounds that it was given, which is a concave function. Let the bounds of some sets X(n) be linear in n.
// If a round leads from X(n + 1) into X(n) for the first n and for the last, then it does so for each n between.
#pragma once

#include "msg/checking/steps.h"

namespace taut::msg::checking {

// Whether all these timings at the gate's place are seen to be safe. `safe_at` is asked about places beyond the loop,
// and about those within it that have no slots. All steps that can follow the gate have been made.
[[nodiscard]] bool is_safe_at_gate(const Steps& steps, std::size_t gate, const Zones& zones,
                                   const std::function<Zones(std::size_t)>& safe_at, Budget& budget);

}  // namespace taut::msg::checking
