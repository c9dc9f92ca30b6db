// The questions about a network, answered together with their section of a proof.
#pragma once

#include "base/schedule.h"
#include "proof/text.h"
#include "tcsp/targets.h"

namespace taut::tcsp {

// A solution that the checker of schedules has passed, if there is one. The log then has only its times, and otherwise
// a refutation.
std::optional<Schedule> decide_into(const Network& network, proof::Log& log, Control& control);

// Each of the others adds one section, which is `open` if it throws.
std::optional<Schedule> prove_consistency(const Network& network, proof::Text& proof, Control& control);

// As `tighten`. The section is followed by the values of each target.
bool prove_values(const Network& network, Targets& targets, proof::Text& proof, Control& control);

// Whether some solution gives some target one of its values. Either that is shown, or all of them are refuted.
bool prove_violation(const Network& network, const Targets& forbidden, proof::Text& proof, Control& control);

}  // namespace taut::tcsp
