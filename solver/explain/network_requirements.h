// The requirements of a network, from the exact values of their differences.
#pragma once

#include "explain/networks.h"

namespace taut::explain {

// Throws InputError if there is none.
evidence::TimedAnswer check_requirements(const tcsp::Problem& problem, const Source& source, const Options& options,
                                         Control& control);

}  // namespace taut::explain
