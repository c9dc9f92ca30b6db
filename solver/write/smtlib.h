// Networks as SMT-LIB, for any solver to check.
#pragma once

#include "write/names.h"

namespace taut::write {

// Declarations and assertions in QF_RDL that have a model exactly if the problem has a solution, with the same times.
std::string to_smtlib(const tcsp::Problem& problem, const explain::ShownPoints& points, Names& names);
// A whole script, which asks about each of these by itself.
std::string smtlib_script(std::span<const std::string> problems);

}  // namespace taut::write
