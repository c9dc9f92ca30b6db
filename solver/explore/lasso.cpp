#include "explore/lasso.h"

#include <unordered_map>

namespace taut::explore {

std::vector<std::uint32_t> cyclic_components(std::size_t limit, std::span<const std::uint32_t> roots,
                                             const Successors& successors, Control& control) {
  constexpr std::uint32_t kDone = UINT32_MAX;
  struct Frame {
    std::uint32_t vertex;
    std::uint32_t number;
    std::size_t first_arc;
    bool has_loop;
  };
  std::vector<std::uint32_t> components(limit);
  std::vector<std::uint32_t> low(limit);
  std::vector<std::uint32_t> open;
  std::vector<std::uint32_t> arcs;
  std::vector<std::uint32_t> next;
  std::vector<Frame> stack;
  std::uint32_t count = 0;
  const auto enter = [&](std::uint32_t vertex) {
    control.check();
    successors(vertex, next);
    stack.push_back({vertex, low[vertex] = ++count, arcs.size(), std::ranges::count(next, vertex) > 0});
    open.push_back(vertex);
    arcs.insert(arcs.end(), next.begin(), next.end());
  };
  const auto leave = [&](Frame frame) {
    if (low[frame.vertex] != frame.number) return;
    const bool is_cyclic = frame.has_loop || open.back() != frame.vertex;
    for (std::uint32_t member = kDone; member != frame.vertex; open.pop_back()) {
      member = open.back();
      low[member] = kDone;
      components[member] = is_cyclic ? frame.number : 0;
    }
  };
  for (const std::uint32_t root : roots) {
    if (low[root] == 0) enter(root);
    while (!stack.empty()) {
      const Frame frame = stack.back();
      if (arcs.size() == frame.first_arc) {
        stack.pop_back();
        leave(frame);
      } else if (low[arcs.back()] == 0) {
        enter(arcs.back());
      } else {
        low[frame.vertex] = std::min(low[frame.vertex], low[arcs.back()]);
        arcs.pop_back();
      }
    }
  }
  return components;
}

std::vector<std::uint32_t> shortest_path(std::uint32_t start, const Successors& successors,
                                         const std::function<bool(std::uint32_t)>& is_goal, Control& control) {
  std::unordered_map<std::uint32_t, std::uint32_t> parents{{start, start}};
  std::vector<std::uint32_t> queue{start};
  std::vector<std::uint32_t> next;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    control.check();
    successors(queue[head], next);
    for (const std::uint32_t vertex : next) {
      if (is_goal(vertex)) {
        std::vector<std::uint32_t> path{vertex, queue[head]};
        while (path.back() != start) path.push_back(parents[path.back()]);
        std::ranges::reverse(path);
        return path;
      }
      if (parents.try_emplace(vertex, queue[head]).second) queue.push_back(vertex);
    }
  }
  return {};
}

}  // namespace taut::explore
