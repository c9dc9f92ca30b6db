// A network as a formula, and back from a solution of the formula to a scenario.
//
// A set is its hull, as two facts, and one Boolean per gap: below it or above it. A constraint with several terms is a
// clause with one literal per interval.
#pragma once

#include "search/dictionary.h"
#include "tcsp/proving.h"

namespace taut::tcsp {

search::Formula encode(const Network& network);

// The same, together with its names in a proof if there is one.
class Encoded {
 public:
  Encoded(const Network& network, const Proving* proving);

  [[nodiscard]] search::Trace trace() { return {dictionary_ ? &*dictionary_ : nullptr}; }

  search::Formula formula;

 private:
  std::optional<search::Dictionary> dictionary_;
};

// Whether the difference lies in the range at these times, which are in weights.
bool holds_at(Pair pair, Interval range, dbm::Weights weights, std::span<const Int128> times);

// The first interval of the constraint that holds at these times, which are in weights and meet the network.
Choice choice_at(const Network& network, ConstraintId constraint, dbm::Weights weights, std::span<const Int128> times);
Scenario scenario_at(const Network& network, dbm::Weights weights, std::span<const Int128> times);

// The coarsest that tell exactly whether there is a solution.
dbm::Weights weights_to_decide(const Network& network);

}  // namespace taut::tcsp
