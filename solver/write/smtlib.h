// Networks as SMT-LIB, for any solver to check.
#pragma once

#include "tcsp/problem.h"

namespace taut::write {

// Declarations and assertions in QF_RDL that have a model exactly if the problem has a solution, with the same times.
std::string to_smtlib(const tcsp::Problem& problem, const tcsp::Naming& naming);

}  // namespace taut::write
