#include "dbm/potential.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace taut::dbm {

bool Potential::sweep(PointId start, PointId goal, Int128 budget) {
  for (const PointId point : reached_) nodes_[point].reached = false;
  reached_.clear();
  queue_.clear();
  const auto reach = [&](PointId point, Int128 cost, ArcId parent) {
    Node& node = nodes_[point];
    if (cost >= (node.reached ? node.cost : budget)) return;
    if (!node.reached) reached_.push_back(point);
    node.reached = true;
    node.cost = cost;
    node.parent = parent;
    queue_.emplace_back(-cost, point);
    std::ranges::push_heap(queue_);
  };
  reach(start, 0, ArcId());
  while (!queue_.empty()) {
    std::ranges::pop_heap(queue_);
    const auto [key, point] = queue_.back();
    queue_.pop_back();
    const Node& node = nodes_[point];
    if (-key != node.cost) continue;
    if (point == goal) return true;
    for (ArcId id = node.newest; id.valid(); id = arcs_[id].older) {
      const Arc& arc = arcs_[id];
      reach(arc.from, node.cost + arc.weight - (node.time - nodes_[arc.from].time), id);
    }
  }
  return false;
}

bool Potential::add(PointId from, PointId to, Int128 weight, Label label) {
  if (const Int128 excess = time(to) - time(from) - weight; excess > 0) {
    if (sweep(from, to, excess)) {
      cycle_ = {label};
      for (ArcId id = nodes_[to].parent; id.valid(); id = nodes_[arcs_[id].to].parent)
        cycle_.push_back(arcs_[id].label);
      return false;
    }
    for (const PointId point : reached_) nodes_[point].time += excess - nodes_[point].cost;
  }
  arcs_.push_back({weight, from, to, nodes_[to].newest, label});
  nodes_[to].newest = ArcId(arcs_.size() - 1);
  return true;
}

std::optional<Potential> Potential::of(std::size_t points, std::span<const Edge> edges, Weights weights,
                                       const Control& control) {
  Potential graph(points);
  graph.arcs_.reserve(edges.size());
  for (const std::uint32_t index : insertion_order(points, edges)) {
    control.check();
    if (!graph.add(edges[index].from, edges[index].to, weights.of(edges[index].bound), index)) return std::nullopt;
  }
  return graph;
}

std::vector<Int128> Potential::times() const {
  std::vector<Int128> result(nodes_.size());
  std::ranges::transform(nodes_, result.begin(), &Node::time);
  return result;
}

std::optional<Int128> Potential::distance(PointId from, PointId to) {
  if (!sweep(to, from, Int128{1} << 126)) return std::nullopt;
  return nodes_[from].cost + time(to) - time(from);
}

std::vector<std::optional<Int128>> Potential::distances_to(PointId to) {
  sweep(to, PointId(), Int128{1} << 126);
  std::vector<std::optional<Int128>> distances(nodes_.size());
  for (const PointId from : reached_) distances[from] = nodes_[from].cost + time(to) - time(from);
  return distances;
}

std::vector<PointId> Potential::path_from(PointId from) const {
  std::vector<PointId> path{from};
  while (nodes_[path.back()].parent.valid()) path.push_back(arcs_[nodes_[path.back()].parent].to);
  return path;
}

std::vector<PointId> negative_cycle(std::size_t points, std::span<const Edge> edges, Weights weights) {
  Potential graph(points);
  std::vector<PointId> cycle;
  for (const std::uint32_t index : insertion_order(points, edges)) {
    if (graph.add(edges[index].from, edges[index].to, weights.of(edges[index].bound), index)) continue;
    for (const Potential::Label label : graph.cycle()) cycle.push_back(edges[label].from);
    break;
  }
  return cycle;
}

std::vector<std::uint32_t> insertion_order(std::size_t points, std::span<const Edge> edges) {
  // An edge that is not positive puts its source after its target. Rank the points by a depth-first postorder.
  constexpr std::uint32_t kNone = UINT32_MAX;
  std::vector<std::uint32_t> first(points, kNone);
  std::vector<std::uint32_t> next(edges.size());
  for (std::uint32_t index = 0; index < edges.size(); ++index) {
    if (edges[index].bound <= kZero) next[index] = std::exchange(first[edges[index].from], index);
  }
  std::vector<std::uint32_t> rank(points, kNone);
  std::vector<std::uint32_t> stack;
  std::uint32_t ranked = 0;
  const auto enter = [&](std::uint32_t point) {
    if (rank[point] != kNone) return;
    rank[point] = 0;
    stack.push_back(point);
  };
  for (std::uint32_t root = 0; root < points; ++root) {
    for (enter(root); !stack.empty();) {
      if (std::uint32_t& edge = first[stack.back()]; edge != kNone) {
        enter(edges[std::exchange(edge, next[edge])].to);
      } else {
        rank[stack.back()] = ranked++;
        stack.pop_back();
      }
    }
  }
  const auto key = [&](const Edge& edge) { return std::max(2 * rank[edge.from], (2 * rank[edge.to]) + 1); };
  std::vector<std::uint32_t> starts((2 * points) + 1);
  for (const Edge& edge : edges) ++starts[key(edge) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(edges.size());
  for (std::uint32_t index = 0; index < edges.size(); ++index) order[starts[key(edges[index])]++] = index;
  return order;
}

}  // namespace taut::dbm
