// Chooses one interval for each constraint of a strip, by sliding a window along it.
//
// The window has the messages of the choices so far on its left, and those of the hulls on its right. At a dead end it
// reopens ever more of what lies behind.
#pragma once

#include "tcsp/messages.h"

namespace taut::tcsp {

// Each takes the messages of the hulls, and a scenario to fill in.

// Returns a window that has no solution within the hulls of the rest, if it meets one.
std::optional<Window> slide(const Strip& strip, const Messages& relaxed, Scenario& scenario, Control& control);

// Slides in all stretches at once, and chooses again where two meet. That is only a guess, since a choice may act
// beyond the next stretch. Returns the messages of the scenario if it has a solution.
std::optional<Messages> slide_in_stretches(const Strip& strip, const Messages& relaxed, Scenario& scenario,
                                           Control& control);

}  // namespace taut::tcsp
