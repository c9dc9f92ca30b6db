// Finds the nearest cycle in a graph that is given by its successor function, and is too large to copy.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/control.h"

namespace taut::explore {

// Replaces the list by the successors of a vertex.
using Successors = std::function<void(std::uint32_t, std::vector<std::uint32_t>&)>;

// For each vertex below `limit` that the roots reach and that lies on a cycle, a number that it shares with its strong
// component. All others get 0. This is Tarjan's algorithm, without recursion.
std::vector<std::uint32_t> cyclic_components(std::size_t limit, std::span<const std::uint32_t> roots,
                                             const Successors& successors, Control& control);

// A shortest path of one or more arcs from `start` to a vertex that `is_goal`, both included. Empty if there is none.
std::vector<std::uint32_t> shortest_path(std::uint32_t start, const Successors& successors,
                                         const std::function<bool(std::uint32_t)>& is_goal, Control& control);

}  // namespace taut::explore
