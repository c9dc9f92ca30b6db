// Refinement, deadlock, divergence and determinism, each with a counterexample of as few visible events as can be.
//
// The specification is made deterministic as far as it is needed: a node is the set of its states after a trace, with
// their minimal offers and whether one diverges. Its product with the process is searched by the length of the trace.
#pragma once

#include "csp/semantics.h"
#include "evidence/untyped.h"

namespace taut::csp {

// Nothing if it holds. Both are states; only a refinement has a specification.
std::optional<evidence::Evidence> find_counterexample(Processes& processes, Assertion::Kind kind, Semantics semantics,
                                                      Value state, Value specification, Control& control);

bool can_end(Processes& processes, Value state);

// With time, the events and their times; without, the events.
void add_trace(const Processes& processes, const Values& labels, evidence::Evidence& evidence);

}  // namespace taut::csp
