#include "tcsp/schedule.h"

#include "dbm/potential.h"
#include "verify/schedule.h"

namespace taut::tcsp {

std::vector<verify::CitedEdge> NegativeCycle::cited() const {
  std::vector<verify::CitedEdge> edges;
  for (std::size_t index = 0; index < constraints.size(); ++index)
    edges.push_back({constraints[index], {pairs[index].from, pairs[index].to, bounds[index]}});
  return edges;
}

std::variant<Schedule, NegativeCycle> schedule_scenario(std::size_t points, const Scenario& scenario,
                                                        Control& control) {
  std::vector<Edge> edges;
  std::vector<ConstraintId> owners;
  std::size_t strict = 0;
  for (std::size_t index = 0; const auto& [pair, values] : scenario) {
    for (const Edge edge : {Edge::upper(pair, values), Edge::lower(pair, values)}) {
      if (!edge.bound.finite()) continue;
      edges.push_back(edge);
      owners.emplace_back(index);
      strict += edge.bound.is_above() ? 0 : 1;
    }
    ++index;
  }
  const std::vector<std::uint32_t> order = dbm::insertion_order(points, edges);

  // A strict edge gives up one step. With as many steps to the tick as a cycle can have strict edges, that is exact.
  for (int places = 0;; ++places) {
    const Int128 steps = power_of_ten(places);
    dbm::Potential graph(points);
    const bool consistent = std::ranges::all_of(order, [&](std::uint32_t index) {
      control.check();
      const auto [from, to, bound] = edges[index];
      return graph.add(from, to, (bound.value() * steps) - (bound.is_above() ? 0 : 1), index);
    });
    if (consistent) {
      Schedule schedule{std::vector<Int128>(points), places};
      for (std::size_t point = 0; point < points; ++point) schedule.times[point] = graph.time(PointId(point));
      return schedule;
    }
    if (steps >= std::min(strict, points)) {
      NegativeCycle cycle;
      for (const dbm::Potential::Label index : graph.cycle()) {
        cycle.constraints.push_back(owners[index]);
        cycle.bounds.push_back(edges[index].bound);
        cycle.pairs.push_back({edges[index].from, edges[index].to});
      }
      verify::confirm_cycle(scenario, cycle.cited());
      return cycle;
    }
  }
}

Schedule checked_schedule(const Network& network, const Scenario& scenario, Control& control) {
  TAUT_ASSERT(scenario.size() == network.size());
  auto outcome = schedule_scenario(network.points(), scenario, control);
  auto* schedule = std::get_if<Schedule>(&outcome);
  if (schedule == nullptr || !verify::meets(network, *schedule))
    throw std::logic_error("the checker rejected a schedule");
  return std::move(*schedule);
}

}  // namespace taut::tcsp
