// How late each point can be, counted from one of them, where times are maxima of sums.
//
// A constraint whose terms all have one point bounds it by the greatest of what they allow. If all constraints are
// such, and lead forward, then one sweep backward and one forward give the latest solution (McMillan and Dill,
// "Algorithms for interface timing verification", 1992). A search would take exponential time to find the same bound.
#pragma once

#include "tcsp/proving.h"

namespace taut::tcsp {

class UpperBounds {
 public:
  // The network has a solution.
  UpperBounds(const Network& network, const Control& control);

  // Logs that every solution meets the edge, if a few sweeps show that.
  bool prove(Edge edge, proof::Log& log);
  // The latest times, in dense weights, with `from` at 0 and none beyond the cap. They need not be a solution.
  std::vector<Int128> latest(PointId from, Int128 cap);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // A bound on a point, from a constraint and the bounds that its terms' other points had then.
  struct Derivation {
    PointId point;
    ConstraintId constraint;
    Cut bound;
    std::uint32_t first_premise;
  };

  // Of the term, toward this one of its points.
  [[nodiscard]] Edge edge_to(PointId point, const Term& term) const;
  // Calls `lower(point, constraint)` down and up the range of points, a few times, while that returns true for any.
  template <class Lower>
  void sweep(std::size_t first, std::size_t last, Lower lower);
  bool derive(PointId point, ConstraintId constraint);
  void log_derivations(PointId from, PointId to, proof::Log& log) const;

  const Network& network_;
  const Control& control_;
  std::vector<std::vector<ConstraintId>> bounding_;  // by point
  std::vector<Derivation> derivations_;
  std::vector<std::uint32_t> premises_;
  std::vector<std::uint32_t> newest_;  // by point: its derivation
};

}  // namespace taut::tcsp
