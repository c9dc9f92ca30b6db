// Sums, as people would write them down.
#pragma once

#include "write/names.h"

namespace taut::write {

// "at least 1 (line 3) + 2 (line 4) = 3 must fit into at most 2 (line 5): it misses by 1"
std::string shortfall_text(const evidence::Sum& sum, const Names& names);
// What the terms leave for an upper or a lower end: "1 (line 3) + 2 (line 4) = 3".
std::string bound_text(evidence::Sum sum, bool is_upper, const Names& names);
// "280ms (line 3) + 200ms (line 7) = 480ms"
std::string terms_text(const evidence::Terms& terms, const Names& names);

}  // namespace taut::write
