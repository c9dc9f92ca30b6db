// Which of some terms conflict, by the assumptions of search/cores.h.
#pragma once

#include "search/cores.h"
#include "smt/terms.h"

namespace taut::smt {

// The suspects have no model beside the given terms. Nothing if they are too many, or their numbers too large.
std::optional<search::Core> find_core(const Terms& terms, std::span<const Truth> given, std::span<const Truth> suspects,
                                      Domain domain, std::uint64_t conflicts, Control& control);

}  // namespace taut::smt
