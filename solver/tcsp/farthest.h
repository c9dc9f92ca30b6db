// The greatest value of one difference in a network whose choices only say that a point is at most the latest of
// others.
//
// The maximum of two solutions of such a network is one too, so with the first point held at 0 there is a greatest
// solution. All times start high, and are lowered until every upper bound is met (McMillan and Dill, "Algorithms for
// interface timing verification", 1992). That usually takes a few sweeps, but can take as many as a bound has ticks.
// Gaps and all other choices are relaxed, and then tested on the result.
#pragma once

#include "tcsp/targets.h"

namespace taut::tcsp {

struct Farthest {
  Cut bound;  // minus infinity if there is no solution
  // In which the difference reaches the bound. Without it, the bound may be too high.
  std::optional<Scenario> scenario{};
};

// Nothing if it takes too many sweeps. The network's extent must be below kMaxTicks.
std::optional<Farthest> find_farthest(const Network& network, Pair pair, const Control& control);

}  // namespace taut::tcsp
