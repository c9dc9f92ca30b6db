// Which constraints of a network conflict, by the assumptions of search/cores.h.
//
// The usual encoding has facts and choices, which no literal can switch off. Here a suspect is clauses over atoms, each
// with the negation of its selector.
#pragma once

#include "base/network.h"
#include "search/cores.h"

namespace taut::explain {

// The network has no solution. Its first constraints are the suspects, and the others are taken for granted.
search::Core core_by_selectors(const Network& network, std::size_t suspects, std::uint64_t conflicts, Control& control);

}  // namespace taut::explain
