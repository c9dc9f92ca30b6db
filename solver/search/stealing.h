// Runs a search to its end on as many workers as are idle.
//
// Whenever a worker is idle, a busy one gives away the untried side of its oldest decision, with a copy of all that it
// has learned. Both sides hold their choice as an assumption, so what they learn is true of the whole formula and can
// be exchanged.
#pragma once

#include <functional>

#include "search/search.h"

namespace taut::search {

// Whether there is a solution under the search's assumptions. `found` is then called once, on the search that has it.
// Throws Stopped.
bool solve_by_stealing(Search& search, Control& control, const std::function<void(Search&)>& found);

}  // namespace taut::search
