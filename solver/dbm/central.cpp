#include "dbm/central.h"

#include "dbm/potential.h"

namespace taut::dbm {

std::optional<std::vector<Int128>> central_times(std::size_t points, std::span<const Edge> edges, Weights weights,
                                                 const Control& control) {
  constexpr int kRounds = 2;
  std::vector<Int128> times(points);
  std::vector<Edge> turned(edges.begin(), edges.end());
  for (const int direction : {1, -1}) {
    const std::optional<Potential> extreme = Potential::of(points, turned, weights, control);
    if (!extreme) return std::nullopt;
    for (std::size_t point = 0; point < points; ++point) times[point] += direction * extreme->time(PointId(point));
    for (Edge& edge : turned) std::swap(edge.from, edge.to);
  }
  // Rounding down keeps every whole bound on a difference.
  for (Int128& time : times) time >>= 1;
  const auto slack_of = [&](Edge edge) { return weights.of(edge.bound) - times[edge.to] + times[edge.from]; };
  Int128 usual = 0;
  for (const Edge edge : edges) usual += slack_of(edge);
  usual /= edges.size() + 1;
  std::vector<std::pair<Int128, Int128>> rooms;
  for (int round = 0; round < kRounds; ++round) {
    rooms.assign(points, {usual, usual});
    for (const Edge edge : edges) {
      rooms[edge.from].first = std::min(rooms[edge.from].first, slack_of(edge));
      rooms[edge.to].second = std::min(rooms[edge.to].second, slack_of(edge));
    }
    // No point takes more than half of any slack, so all can move at once.
    for (std::size_t point = 0; const auto& [earlier, later] : rooms) times[point++] += (later - earlier) / 2;
  }
  return times;
}

}  // namespace taut::dbm
