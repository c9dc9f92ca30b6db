// Decides a conjunction of terms: it becomes clauses (Tseitin, 1968), which the learning search takes.
//
// A bound that is asserted outright becomes a fact, and a disjunction a clause, so temporal problems get no extra
// variables. Rational bounds are scaled by their common denominator.
#pragma once

#include "base/control.h"
#include "smt/terms.h"

namespace taut::smt {

// A model that the checker has passed, if there is one. Throws Undecided.
std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, Control& control);

// Whether there is a model, as far as solve_within can tell.
std::optional<bool> decide_within(const Terms& terms, std::span<const Truth> asserted, Domain domain, Meter& meter,
                                  Control& control);

}  // namespace taut::smt
