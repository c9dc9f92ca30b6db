#include "tcsp/projection.h"

#include "dbm/potential.h"
#include "tcsp/problem.h"

namespace taut::tcsp {
namespace {

std::optional<dbm::Zone> zone_of(std::size_t size, const Scenario& scenario, std::span<const PointId> points,
                                 Control& control) {
  constexpr std::size_t kMostPointsToClose = 128;
  const std::vector<Edge> edges = edges_of(scenario);
  if (size <= kMostPointsToClose) {
    dbm::Zone whole(size);
    for (const Edge edge : edges) whole.restrict(edge);
    return whole.close(control) ? std::optional(whole.project(points)) : std::nullopt;
  }
  const dbm::Weights weights = dbm::Weights::dense(size);
  std::optional<dbm::Potential> graph = dbm::Potential::of(size, edges, weights, control);
  if (!graph) return std::nullopt;
  dbm::Zone zone(points.size());
  for (std::size_t from = 0; from < points.size(); ++from) {
    for (std::size_t to = 0; to < points.size(); ++to) {
      control.check();
      if (const auto distance = graph->distance(points[from], points[to])) zone.set(from, to, weights.cut(*distance));
    }
  }
  return zone;
}

}  // namespace

dbm::Federation project(Network network, std::span<const PointId> points, Control& control, std::size_t most_rounds) {
  require_room(network);
  if (network.is_simple()) {
    std::optional<dbm::Zone> only = zone_of(network.points(), network.hulls(), points, control);
    return only ? dbm::Federation(std::move(*only)) : dbm::Federation();
  }
  dbm::Federation result;
  const std::size_t given = network.size();
  while (std::optional<Scenario> scenario = find_scenario(network, control)) {
    if (most_rounds-- == 0) throw Undecided(Doubt::too_many_waits);
    scenario->resize(given);
    dbm::Zone zone = zone_of(network.points(), *scenario, points, control).value();
    const std::vector<Edge> edges = zone.essential_edges();
    result.add(std::move(zone));
    if (edges.empty()) break;
    for (const Edge& edge : edges) {
      const Edge outside{points[edge.to], points[edge.from], edge.bound.mirror()};
      if (&edge == edges.data()) {
        network.add(outside);
      } else {
        network.add_alternative({outside.from, outside.to}, Interval::up_to(outside.bound));
      }
    }
    require_room(network);
  }
  return result;
}

void add_zone(Network& network, const dbm::Zone& zone, std::span<const PointId> points) {
  for (const Edge edge : zone.essential_edges()) network.add({points[edge.from], points[edge.to], edge.bound});
}

}  // namespace taut::tcsp
