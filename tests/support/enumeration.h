// The slow twin of the network solvers: every scenario, each closed from scratch.
#pragma once

#include <optional>

#include "tcsp/targets.h"

namespace taut::test {

// The values of each pair, or nothing if the network has no solution.
std::optional<std::vector<IntervalSet>> values_by_enumeration(const Network& network, std::span<const Pair> pairs);

}  // namespace taut::test
