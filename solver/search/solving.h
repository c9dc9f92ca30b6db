// Decides a formula from scratch, by the cheapest means that suffice.
//
// The presolve comes first. Then a lazy search runs for about as long as setting up a matrix would take. Where that
// gets stuck, the region around its conflicts is solved with a matrix of its own, and doubles if that does not help.
// So the time follows the size of the hard part, and no size of the whole makes it jump.
#pragma once

#include "search/solution.h"

namespace taut::search {

// Throws Stopped. Any representation but `automatic` is searched plainly, which is the twin for tests.
std::optional<Solution> solve_formula(const Formula& formula, const TheoryOptions& options, Control& control);

// Nothing if the budget of work does not suffice. What was spent is deducted. This runs on one thread, so the outcome
// is always the same.
std::optional<bool> solve_within(const Formula& formula, dbm::Weights weights, Meter& meter, Control& control);
// The same for a search that is set up, each of whose steps costs so much.
std::optional<bool> finish_within(Search& search, Work step, Meter& meter, Control& control);

}  // namespace taut::search
