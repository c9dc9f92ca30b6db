// Whether groups of processes affect each other in any other way than by holding each other back.
#pragma once

#include "automata/system.h"

namespace taut::automata::checker {

// Each process is in exactly one group, and no sync, array of integers or array of clocks is in two.
bool are_independent(const System& system, const std::vector<std::vector<std::uint32_t>>& groups);

}  // namespace taut::automata::checker
