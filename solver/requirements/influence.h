// Which participants can still affect a watched or assumed time, where events wait.
//
// This is a cone of influence. Where events wait, a time is a function of the steps that lead to it, and no step
// restricts an earlier one unless something is assumed. So leaving out a slot from which no step leads to a watched or
// assumed point changes neither the values nor which runs exist.
#pragma once

#include "requirements/separation.h"

namespace taut::requirements {

// By node of the flat graph: the slots after it from which steps lead to a use at one of these sites. The others can be
// left out of zones. That matters for a participant who only listens, and falls further behind in each round of a loop.
std::vector<std::set<msc::Slot>> influential_slots(const Separations& separations, std::span<const Site> sites);

}  // namespace taut::requirements
