// Difference bounds on many points, kept as a sparse graph together with one solution.
//
// A new edge that the solution breaks delays its source, and the delay spreads in the order of Dijkstra's algorithm;
// if it comes back to the edge's target there is a negative cycle (Cotton and Maler, "Fast and flexible difference
// constraint propagation for DPLL(T)", 2006). The cost is that of the points that move.
#pragma once

#include <optional>
#include <vector>

#include "base/control.h"
#include "dbm/edge.h"

namespace taut::dbm {

class Potential {
 public:
  using Label = std::uint32_t;

  explicit Potential(std::size_t points) : nodes_(points) {}
  // With these edges, which are finite, unless they have no solution.
  static std::optional<Potential> of(std::size_t points, std::span<const Edge> edges, Weights weights,
                                     const Control& control);

  // Adds `to - from <= weight`. On a negative cycle nothing changes, and `cycle` has the labels along it.
  [[nodiscard]] bool add(PointId from, PointId to, Int128 weight, Label label);
  [[nodiscard]] const std::vector<Label>& cycle() const { return cycle_; }

  // The earliest times that are not negative.
  [[nodiscard]] Int128 time(PointId point) const { return nodes_[point].time; }
  [[nodiscard]] std::vector<Int128> times() const;
  // The tightest bound on `to - from`, if there is one.
  [[nodiscard]] std::optional<Int128> distance(PointId from, PointId to);
  // The same from each point to this one.
  [[nodiscard]] std::vector<std::optional<Int128>> distances_to(PointId to);
  // After that, a shortest path from a point that has a distance.
  [[nodiscard]] std::vector<PointId> path_from(PointId from) const;
  // The points that the last `add` delayed, if it delayed any.
  [[nodiscard]] const std::vector<PointId>& moved() const { return reached_; }

 private:
  using ArcId = Id<struct ArcTag>;
  struct Arc {
    Int128 weight;
    PointId from;
    PointId to;
    ArcId older;  // the next arc into the same point
    Label label;
  };
  struct Node {
    Int128 time = 0;
    Int128 cost = 0;  // of the current sweep; meaningful once `reached`
    ArcId newest;
    ArcId parent;
    bool reached = false;
  };

  // Walks arcs backward from `start` while the slack spent stays below `budget`, and stops at `goal`.
  bool sweep(PointId start, PointId goal, Int128 budget);

  std::vector<Node> nodes_;
  std::vector<Arc> arcs_;
  std::vector<PointId> reached_;
  std::vector<std::pair<Int128, std::uint32_t>> queue_;
  std::vector<Label> cycle_;
};

// The points along a cycle that keeps the edges, which are finite, from having a solution. None if they have one.
std::vector<PointId> negative_cycle(std::size_t points, std::span<const Edge> edges, Weights weights);

// An order of the edges in which adding them moves few points. Points come after those that they must follow, and each
// gets its lower bounds before its upper ones, so a chain costs linear time however its points are numbered.
std::vector<std::uint32_t> insertion_order(std::size_t points, std::span<const Edge> edges);

}  // namespace taut::dbm
