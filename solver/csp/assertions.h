// Decides the assertions of a script, in parallel, and from each other where that is sound.
//
// A proved refinement `S [X= P` lets S stand in for P wherever P is a component under parallel composition, hiding or
// renaming, since those keep refinement. What then holds of the smaller composition holds of the real one, if it is
// kept by refinement in X. That the parts are free of deadlock says nothing, so the composition is always searched for
// that. If the smaller one fails, the real one decides. The scheme is that of Mendoza Morales, Capel Tuñón, Pérez and
// Benghazi Ahklaki, "A Conceptual Scheme for Compositional Model-Checking Verification of Critical Communicating
// Systems". Their rule for formulas is in conjunction.h.
#pragma once

#include "base/control.h"
#include "csp/options.h"
#include "csp/script.h"
#include "evidence/processes.h"

namespace taut::csp {

// One answer for each assertion. One that meets an error of the script is refused.
std::vector<evidence::ProcessesAnswer> check_assertions(const Script& script, Options options, Control& control);

// The error of the first assertion that is refused.
std::optional<InputError> first_fault(std::span<const evidence::ProcessesAnswer> answers);

}  // namespace taut::csp
