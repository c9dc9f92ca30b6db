// How a question about a network is to be answered. No option changes a proved verdict or an exact value.
#pragma once

#include "explain/conflict.h"
#include "proof/text.h"
#include "tcsp/solve.h"

namespace taut::explain {

struct Options {
  tcsp::Method method = tcsp::Method::learning;
  bool all_pairs = false;
  Work conflict_budget = kUsualConflictBudget;
  bool shows_worst_cases = true;  // with their timings and terms
  proof::Text* proof = nullptr;   // gets a section for a network, for each basic chart, and for each `check-sat`
};

}  // namespace taut::explain
