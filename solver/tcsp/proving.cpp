#include "tcsp/proving.h"

#include "dbm/potential.h"
#include "tcsp/encoding.h"

namespace taut::tcsp {

Proving::Proving(const Network& network, proof::Log& steps) : Proving(network, steps, weights_to_decide(network)) {}

Proving Proving::within(const Excerpt& excerpt) const {
  Proving inner(whole, log, weights);
  for (const PointId own : excerpt.points) inner.points.push_back(point(own));
  for (const ConstraintId own : excerpt.constraints) inner.constraints.push_back(constraint(own));
  return inner;
}

bool Proving::refute_hulls(const Network& network) const {
  std::vector<PointId> cycle = dbm::negative_cycle(network.points(), edges_of(network.hulls()), weights);
  if (cycle.empty()) return false;
  for (PointId& own : cycle) own = point(own);
  log.add_lemma(proof::Step("lemma :").cycle(0, cycle));
  return true;
}

}  // namespace taut::tcsp
