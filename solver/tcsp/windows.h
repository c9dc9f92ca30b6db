// Solves a strip through windows, so that no search ever sees more of it than the answer depends on.
//
// A window is solved with its surroundings relaxed to their hulls, which is too wide, and with its surroundings fixed
// to a known scenario, which is too narrow. Where the two agree the answer is exact; elsewhere the window doubles.
// The first loses no solution and the second invents none, so the true values always lie between them.
#pragma once

#include "tcsp/strip.h"

namespace taut::tcsp {

std::optional<Scenario> slide_to_scenario(const Strip& strip, Control& control);

// The strip has no solution, although its hulls have. Nor has this window, between the hulls of the rest.
Window dead_end(const Strip& strip, Control& control);

// As witness_ranges. The strip was laid out for these targets.
bool tighten_by_windows(const Strip& strip, Targets& targets, Control& control);

}  // namespace taut::tcsp
