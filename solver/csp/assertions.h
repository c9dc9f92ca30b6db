// Decides the assertions of a script, in parallel, and from each other where that is sound.
//
// A proved refinement `S [X= P` lets S stand in for P wherever P is a component under parallel composition, hiding or
// renaming, since those keep refinement. What then holds of the smaller composition holds of the real one, if it is
// kept by refinement in X. That the parts are free of deadlock says nothing, so the composition is always searched for
// that. If the smaller one fails, the real one decides.
#pragma once

#include "base/control.h"
#include "csp/script.h"
#include "evidence/untyped.h"

namespace taut::csp {

// One answer for each assertion. Throws InputError.
std::vector<evidence::OldAnswer> check_assertions(const Script& script, bool deduces, Control& control);

}  // namespace taut::csp
