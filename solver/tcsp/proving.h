// Where a network stands in the question that a proof is about, and the log of that proof.
//
// The question has one variable for each interval of the whole network, and one clause for each constraint.
#pragma once

#include "dbm/edge.h"
#include "proof/log.h"
#include "tcsp/blocks.h"

namespace taut::tcsp {

struct Proving {
  Proving(const Network& network, proof::Log& steps);
  Proving(const Network& network, proof::Log& steps, dbm::Weights deciding)
      : whole(network), log(steps), weights(deciding) {}

  // The same for an excerpt of this network.
  [[nodiscard]] Proving within(const Excerpt& excerpt) const;

  [[nodiscard]] PointId point(PointId own) const { return points.empty() ? own : points[own]; }
  [[nodiscard]] ConstraintId constraint(ConstraintId own) const { return constraints.empty() ? own : constraints[own]; }
  [[nodiscard]] proof::Clause clause(ConstraintId own) const { return static_cast<proof::Clause>(constraint(own) + 1); }
  // That of the constraint's first interval. The others follow.
  [[nodiscard]] proof::Literal first_variable(ConstraintId own) const {
    return static_cast<proof::Literal>(whole.terms(constraint(own)).front().first + 1);
  }

  // Logs a negative cycle among the network's hulls, if they have one.
  [[nodiscard]] bool refute_hulls(const Network& network) const;

  const Network& whole;
  proof::Log& log;
  // Those that decide the whole. An excerpt without a strict bound must not count in whole ticks unless the whole does.
  dbm::Weights weights;
  // The whole's, by this network's. Each is empty if they are the same.
  std::vector<PointId> points;
  std::vector<ConstraintId> constraints;
  std::vector<std::uint32_t> targets;
};

}  // namespace taut::tcsp
