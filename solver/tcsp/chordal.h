// The minimal network of a large, sparse network without choices.
//
// On a chordal graph, two sweeps over the triangles give every edge its shortest path: one in the order of elimination,
// and one back (P3C: Planken, de Weerdt and van der Krogt, 2008). That takes the sum of the squares of the degrees at
// elimination, in place of the cube of the size. The dense rest is closed by the SIMD kernel between the two sweeps.
#pragma once

#include "tcsp/elimination.h"
#include "tcsp/targets.h"

namespace taut::tcsp {

constexpr Work cost_of_closure(std::size_t points) { return Work{points} * points / 300 * points; }

class ChordalSweeps {
 public:
  // Finds the order. The network is simple, and must outlive this.
  ChordalSweeps(const Network& network, std::span<const Pair> targets, const Control& control);

  // Endless if the network's sums do not fit into the sweeps' words.
  [[nodiscard]] Work cost() const;
  // For the same targets. False if there is no solution.
  bool tighten(Targets& targets, Control& control) const;

 private:
  const Network& network_;
  Elimination order_;
};

}  // namespace taut::tcsp
