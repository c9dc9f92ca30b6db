#include "support/enumeration.h"

namespace taut::test {
namespace {

void enumerate(const Network& network, std::size_t next, dbm::Zone zone,
               const std::function<void(const dbm::Zone&)>& visit) {
  if (!zone.close_plainly()) return;
  if (next == network.size()) {
    visit(zone);
    return;
  }
  for (const Term& term : network.terms(ConstraintId(next))) {
    for (const Interval piece : network.pieces(term)) {
      dbm::Zone narrower = zone;
      narrower.restrict(Edge::upper(term.pair, piece));
      narrower.restrict(Edge::lower(term.pair, piece));
      enumerate(network, next + 1, std::move(narrower), visit);
    }
  }
}

}  // namespace

std::optional<std::vector<IntervalSet>> values_by_enumeration(const Network& network, std::span<const Pair> pairs) {
  std::optional<std::vector<IntervalSet>> values;
  enumerate(network, 0, dbm::Zone(network.points()), [&](const dbm::Zone& zone) {
    if (!values) values.emplace(pairs.size());
    for (std::size_t index = 0; index < pairs.size(); ++index) (*values)[index].add(zone.range(pairs[index]));
  });
  return values;
}

}  // namespace taut::test
