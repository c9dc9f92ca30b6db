// Decides a conjunction of terms, by the learning search.
#pragma once

#include "base/control.h"
#include "proof/text.h"
#include "smt/terms.h"

namespace taut::smt {

// A model that the checker has passed, if there is one. The log then has only its times, and otherwise a
// refutation. Throws Undecided.
std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, Control& control,
                                proof::Log* log = nullptr);

// The same, which adds a section to the proof if there is one.
std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, proof::Text* proof,
                                Control& control);

// Returns the model, unless the checker rejects it.
Valuation checked(const Terms& terms, std::span<const Truth> asserted, Valuation model);

// Whether there is a model, as far as solve_within can tell.
std::optional<bool> decide_within(const Terms& terms, std::span<const Truth> asserted, Domain domain, Meter& meter,
                                  Control& control);

}  // namespace taut::smt
