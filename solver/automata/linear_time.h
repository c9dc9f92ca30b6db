// LTL over the sequences of locations and integers that runs pass.
//
// A run counts if time diverges on it, or if it ends in a deadlock. One that takes no more steps repeats its last
// state. The formula fails if its tableau, as a watcher, accepts a lasso. Zones get a ticking clock, which makes for
// more of them, only once a loop is found without.
#pragma once

#include "automata/options.h"
#include "automata/query.h"
#include "base/control.h"
#include "evidence/automata.h"

namespace taut::automata {

// Throws StepError, and ReachedStepError if it finds no run but a step in error.
evidence::AutomataAnswer check_ltl(const System& system, const LinearFormula& formula, Options options,
                                   Control& control);

}  // namespace taut::automata
