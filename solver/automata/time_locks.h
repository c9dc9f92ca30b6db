// Finds a reachable state from which no run lets time go on for ever, although it may have steps without end.
//
// A valuation *progresses* if it can wait for ever, or can wait a positive time until a clock reaches the bound of an
// invariant `x <= c`. Between two such arrivals of one clock a whole unit passes. So if every reachable valuation can
// get to one that progresses, time can always diverge. The converse fails only beside an invariant `x < c`. There a
// further clock is added, and to bring that from below 1 to 1 is progress as well.
//
// Those that cannot get there are a greatest fixed point. Most states are cleared as a whole, by steps into states that
// are cleared already, which stores nothing. Only the others keep their zones, from which each round takes what can
// escape.
#pragma once

#include "automata/zone_search.h"

namespace taut::automata {

struct TimeLock {
  const Visit* visit;  // whose zone has some of them
  Zones locked;        // all valuations of its state that are locked, as far as they were found

  [[nodiscard]] Zones within(const dbm::Zone& zone) const;
};

// The zones have all reachable valuations, and perhaps more. Throws Outgrown.
std::optional<TimeLock> find_time_lock(const Tables& tables, const FoundZones& found, Control& control);

}  // namespace taut::automata
