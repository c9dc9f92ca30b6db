// The slow, exact path for numbers of any size: the same search, over a sparse graph of unbounded integers.
#pragma once

#include "smt/encoding.h"

namespace taut::smt {

// The encoding is a large one. Otherwise these are as solve_formula and solve_within.
std::optional<Valuation> solve_large(const Terms& terms, const Encoding& encoding, Domain domain, Control& control,
                                     search::Trace trace = {});
std::optional<bool> solve_large_within(const Terms& terms, const Encoding& encoding, Domain domain, Meter& meter,
                                       Control& control);

}  // namespace taut::smt
