// Whether one path has a timing, however many rounds it has.
//
// The zones of the frontier are pushed through node after node. A repeated leg becomes a relation, which is squared.
// Each question is first tried with unions kept small on the side that cannot mislead it, and then exactly.
//
// The routes go from the start; walk.h checks that they are paths. Each function returns whether the claim was
// confirmed within its work, and rejects a claim that it finds to be false.
#pragma once

#include "msg/building/route.h"
#include "msg/checking/steps.h"

namespace taut::msg::checking {

// `unneeded` is a hint, by WrittenId or empty: the sets without which the route still has no timing.
[[nodiscard]] bool confirm_no_timing(const FlatGraph& graph, const Route& route, std::vector<bool> unneeded,
                                     const Easing& easing, Work work, const Control& control);
[[nodiscard]] bool confirm_timing(const FlatGraph& graph, const Route& route, const Easing& easing, Work work,
                                  const Control& control);

// Without a claim: whether the route is seen to have a timing under these rules. Throws GaveUp.
[[nodiscard]] bool finds_timing(const FlatGraph& graph, const msc::Rules& rules, const Route& route, Budget& budget);

}  // namespace taut::msg::checking
