// The requirements of a network, from the exact values of their differences.
#pragma once

#include "tcsp/problem.h"

namespace taut {

// Throws InputError if there is none.
Answer check_requirements(const Problem& problem, const Naming& naming, const Settings& settings, Control& control);

}  // namespace taut
