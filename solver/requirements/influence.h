// Which participants can still affect a watched or assumed time, where events wait.
#pragma once

#include "requirements/separation.h"

namespace taut::requirements {

// By node of the flat graph: the slots after it from which steps lead to a use at one of these sites. The others can be
// left out of zones. That matters for a participant who only listens, and falls further behind in each round of a loop.
std::vector<std::set<msc::Slot>> influential_slots(const Separations& separations, std::span<const Site> sites);

}  // namespace taut::requirements
