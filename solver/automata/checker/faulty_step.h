// Confirms that a step in error can follow a path. A run with dates ends before that step, so its replay cannot.
#pragma once

#include "automata/checker/steps.h"
#include "base/control.h"

namespace taut::automata::checker {

// Follows the exact zones of all clocks along the path, and tries each step at its end.
bool leads_to_fault(const System& system, const Discrete& initial, std::span<const std::vector<std::uint32_t>> path,
                    const evidence::StepFault& fault, const Control& control);

}  // namespace taut::automata::checker
