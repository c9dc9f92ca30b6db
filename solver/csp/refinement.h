// Refinement, deadlock, divergence and determinism, each with a counterexample of as few visible events as can be.
//
// The specification is made deterministic as far as it is needed: a node is the set of its states after a trace, with
// their minimal offers and whether one diverges. Its product with the process is searched by the length of the trace.
//
// This normal form is sound because traces, failures and divergences speak only of what can happen after a trace, and
// not of the state that it happens in. A state that offers more than another refuses less, so only the minimal offers
// count. In failures and divergences all is allowed after a divergence, so the search ends there (Roscoe,
// "Model-checking CSP", 1994).
#pragma once

#include "csp/checker/replay.h"
#include "csp/semantics.h"

namespace taut::csp {

// Nothing if it holds. Both are states; only a refinement has a specification.
std::optional<checker::Counterexample> find_counterexample(Processes& processes, Assertion::Kind kind,
                                                           Semantics semantics, Value state, Value specification,
                                                           Control& control);

evidence::CspCounterexample evidence_of(const Processes& processes, const checker::Counterexample& found);

bool can_end(Processes& processes, Value state);

}  // namespace taut::csp
