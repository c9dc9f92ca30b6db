// What one run tells about a formula of CCTL.
#pragma once

#include <optional>
#include <vector>

#include "explore/temporal.h"

namespace taut::csp::checker {

// The truth at time 0, if the run settles it. `instants` has the truths of the atoms at each time. Those from `loop` on
// repeat for ever, and without a loop nothing is known of what follows. The formula has real bounds.
std::optional<bool> truth_by_run(const explore::TemporalFormula& formula,
                                 const std::vector<std::vector<bool>>& instants, std::optional<std::size_t> loop);

}  // namespace taut::csp::checker
