#include "tcsp/targets.h"

namespace taut::tcsp {

std::vector<Edge> edges_of(const Scenario& scenario) {
  std::vector<Edge> edges;
  edges.reserve(2 * scenario.size());
  for (const auto& [pair, values] : scenario) {
    for (const Edge edge : {Edge::upper(pair, values), Edge::lower(pair, values)}) {
      if (edge.bound.finite()) edges.push_back(edge);
    }
  }
  return edges;
}

std::optional<dbm::Zone> close_hulls(const Network& network, Control& control) {
  control.check_room(2 * sizeof(Cut) * network.points() * network.points());
  dbm::Zone zone(network.points());
  for (const auto& [pair, values] : network.hulls()) {
    zone.restrict(Edge::upper(pair, values));
    zone.restrict(Edge::lower(pair, values));
  }
  return zone.close(control) ? std::optional(std::move(zone)) : std::nullopt;
}

}  // namespace taut::tcsp
