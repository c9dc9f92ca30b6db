// One network, solved as a whole by the learning search.
//
// The minimal network comes from witnessing ranges, never from listing scenarios. Each target keeps the values that no
// solution has shown yet. A query asks for a solution inside one such range. If there is one, its scenario
// shows a whole interval, and with a matrix one for every target at once; if not, the range is gone, and strengthens
// later queries. The intervals in question are parallel tasks, and workers pass on what they find through logs.
#pragma once

#include <optional>

#include "base/control.h"
#include "search/theory.h"
#include "tcsp/proving.h"

namespace taut::tcsp {

std::optional<Scenario> search_scenario(const Network& network, Control& control,
                                        search::Representation representation = search::Representation::automatic,
                                        const Proving* proving = nullptr);

// Whether the network has a solution, as far as solve_within can tell.
std::optional<bool> consistent_within(const Network& network, Meter& meter, Control& control);

// Cuts each target down to the values that solutions give it. False if there is no solution.
// If it throws Stopped, the targets hold what was proved so far.
bool witness_ranges(const Network& network, Targets& targets, Control& control,
                    search::Representation representation = search::Representation::automatic,
                    const Proving* proving = nullptr);

}  // namespace taut::tcsp
