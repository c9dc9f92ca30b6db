// CCTL over the instants of a process, by labelling: an `until` is worked back from its last bound, a unit at a time.
#pragma once

#include "csp/semantics.h"
#include "evidence/untyped.h"

namespace taut::csp {

// Nothing if it holds. `subjects` are the values that the formula's numbers stand for, and the first is the process.
std::optional<evidence::Evidence> find_violation(Processes& processes, const Assertion& assertion,
                                                 std::span<const Value> subjects, Control& control);

}  // namespace taut::csp
