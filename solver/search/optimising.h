// The greatest value of one difference.
//
// Each solution is pushed as far as its choices allow, and the search is then asked for a better one. It asks for ever
// larger gains while they come cheaply. Once they do not, it asks for any gain at all, and keeps all that it learns.
#pragma once

#include <functional>

#include "search/solution.h"

namespace taut::search {

// Both cuts are upper ends. The maximum is known when they meet.
struct Optimum {
  Cut reached = Cut::minus_infinity();  // by the choices of `solution`
  Cut bound = Cut::infinity();          // by no solution passed
  Solution solution{};                  // at `reached`, or less than a tick below if that is open
};

// False if there is no solution. Calls `improved` after each better solution. If it throws Stopped, `best` is sound.
bool maximise(const Formula& formula, dbm::Weights weights, Pair pair, Optimum& best,
              const std::function<void()>& improved, Control& control);

}  // namespace taut::search
