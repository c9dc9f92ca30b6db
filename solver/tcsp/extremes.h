// The least or greatest value of one difference of a network, with ever better scenarios on the way.
#pragma once

#include <functional>

#include "base/control.h"
#include "base/network.h"
#include "base/schedule.h"

namespace taut::tcsp {

// Both cuts are upper ends. The maximum is known when they meet.
struct Greatest {
  Cut reached = Cut::minus_infinity();
  Cut bound = Cut::infinity();
  // The checker has passed it. It is at `reached`, or less than a tick below if that is open.
  Schedule schedule{};
};

// False if there is no solution. Calls `improved` after each better one. If it throws Undecided, `best` is sound.
bool find_greatest(const Network& network, Pair pair, Greatest& best, const std::function<void()>& improved,
                   Control& control);

}  // namespace taut::tcsp
