// The requirements of a network, from the exact values of their differences.
#pragma once

#include "explain/networks.h"

namespace taut::explain {

// Throws InputError if there is none.
evidence::Answer check_requirements(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                    Control& control);

}  // namespace taut::explain
