// Networks and the terms of SMT-LIB, as the checker's clauses. Proofs count on the order of what is made here.
#pragma once

#include "smt/terms.h"
#include "tcsp/targets.h"
#include "verify/question.h"

namespace taut::claims {

// One variable for each interval, and one clause for each constraint.
verify::Question question_of(const Network& network, const tcsp::Targets& targets);
// One variable for each node. The clauses define each gate under the assertions, and then state those.
verify::Question question_of(const smt::Terms& terms, std::span<const smt::Truth> asserted, smt::Domain domain);

}  // namespace taut::claims
