// The shape of a finite graph, as seen from vertex 0: shortest paths, components, back arcs and levels. Linear time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace taut::explore {

enum class Direction : std::uint8_t { forward, backward };

class Digraph {
 public:
  using Vertex = std::uint32_t;
  using ArcIndex = std::uint32_t;
  struct Arc {
    Vertex from;
    Vertex to;

    [[nodiscard]] Vertex source(Direction way) const { return way == Direction::forward ? from : to; }
    [[nodiscard]] Vertex target(Direction way) const { return way == Direction::forward ? to : from; }
  };
  // What a walk does at a vertex.
  enum class Meeting : std::uint8_t { pass, stop, find };

  Digraph() = default;
  Digraph(std::size_t size, std::vector<Arc> arcs);

  [[nodiscard]] std::size_t size() const { return vertices_.size(); }
  [[nodiscard]] const std::vector<Arc>& arcs() const { return arcs_; }
  // Arcs from a vertex that cannot be reached are left out.
  [[nodiscard]] std::span<const ArcIndex> leaving(Vertex vertex, Direction way = Direction::forward) const {
    const auto& [starts, arcs] = lists_[static_cast<std::size_t>(way)];
    return {arcs.data() + starts[vertex], arcs.data() + starts[vertex + 1]};
  }

  [[nodiscard]] std::uint32_t distance(Vertex vertex) const { return vertices_[vertex].distance; }
  [[nodiscard]] bool reachable(Vertex vertex) const { return distance(vertex) != UINT32_MAX; }
  // A shortest path to a reachable vertex, as arcs or as vertices.
  [[nodiscard]] std::vector<ArcIndex> arcs_to(Vertex vertex) const;
  [[nodiscard]] std::vector<Vertex> path_to(Vertex vertex) const;

  // Strong components are numbered so that no arc leads to a smaller one.
  [[nodiscard]] std::uint32_t component(Vertex vertex) const { return vertices_[vertex].component; }
  [[nodiscard]] bool on_cycle(Vertex vertex) const { return cyclic_[component(vertex)]; }
  [[nodiscard]] bool has_cycle() const { return has_cycle_; }
  // Every cycle has a back arc, and every other arc leads to a higher level.
  [[nodiscard]] bool is_back(ArcIndex arc) const { return is_back_[arc]; }
  [[nodiscard]] std::uint32_t level(Vertex vertex) const { return vertices_[vertex].level; }

  // By vertex, whether it is a goal or leads to one through vertices that may be passed, itself among them.
  using Test = std::function<bool(Vertex)>;
  [[nodiscard]] std::vector<bool> leading_to(const Test& is_goal, const Test& may_pass = nullptr) const;

  // A shortest path of one or more arcs between `start` and a vertex to find, in the order of the arcs. It costs only
  // as much as the vertices that it passes.
  template <class Meet>
  [[nodiscard]] std::optional<std::vector<Vertex>> seek(Vertex start, Direction way, Meet meet) const {
    std::unordered_map<Vertex, Vertex> parents;
    std::vector<Vertex> queue{start};
    for (std::size_t head = 0; head < queue.size(); ++head) {
      for (const ArcIndex arc : leaving(queue[head], way)) {
        const Vertex next = arcs_[arc].target(way);
        if (!parents.try_emplace(next, queue[head]).second) continue;
        const Meeting meeting = meet(next);
        if (meeting == Meeting::find) return trace(parents, {start, next}, way);
        if (meeting == Meeting::pass) queue.push_back(next);
      }
    }
    return std::nullopt;
  }

 private:
  struct Facts {
    std::uint32_t distance = UINT32_MAX;
    ArcIndex parent = 0;
    std::uint32_t component = 0;
    std::uint32_t level = 0;
  };

  // The arcs at each vertex, one vertex after another.
  struct Lists {
    std::vector<std::uint32_t> starts;
    std::vector<ArcIndex> arcs;
  };

  void list_arcs(std::span<const ArcIndex> chosen, Direction way);
  void find_distances();
  void find_structure();
  static std::vector<Vertex> trace(const std::unordered_map<Vertex, Vertex>& parents, Arc ends, Direction way);

  std::vector<Arc> arcs_;
  std::vector<Facts> vertices_;
  std::array<Lists, 2> lists_;  // by direction
  std::vector<bool> is_back_;
  std::vector<bool> cyclic_;
  bool has_cycle_ = false;
};

}  // namespace taut::explore
