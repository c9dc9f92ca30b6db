// Replays traces of machines on queues of real messages, and judges their ends by the definitions of the flaws.
//
// It shares with the search only the numbers by which evidence names channels and messages.
#pragma once

#include "evidence/machines.h"
#include "machines/options.h"
#include "machines/system.h"

namespace taut::machines::checker {

// Whether the evidence has a counterexample. Throws Undecided, with `rejected`, if that is wrong.
bool confirm_counterexample(const System& system, Options options,
                            const std::vector<evidence::MachinesEvidence>& evidence);

}  // namespace taut::machines::checker
