// A zone: the timings of a few points that meet a bound on each difference, as a matrix of cuts.
//
// This is the form in which closed matrices are kept, compared and passed around. `close` hands large ones to the
// SIMD kernels, in the narrowest lanes that their range allows. All other operations expect a closed zone that is not
// empty, and leave one.
#pragma once

#include <span>
#include <vector>

#include "base/control.h"
#include "dbm/edge.h"

namespace taut::dbm {

class Zone {
 public:
  // Every timing of `size` points.
  explicit Zone(std::size_t size = 0);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Cut bound(std::size_t from, std::size_t to) const { return cells_[(from * size_) + to]; }
  [[nodiscard]] Interval range(Pair pair) const {
    return {bound(pair.to, pair.from).mirror(), bound(pair.from, pair.to)};
  }

  // These three leave the zone in need of `close`.
  void set(std::size_t from, std::size_t to, Cut bound) { cells_[(from * size_) + to] = bound; }
  void restrict(Edge edge) { set(edge.from, edge.to, std::min(edge.bound, bound(edge.from, edge.to))); }
  // Point i of `other` is point places[i] here.
  void restrict(const Zone& other, std::span<const PointId> places);

  // False if the zone is empty. O(n^3).
  [[nodiscard]] bool close(Control& control);
  // The scalar twin of `close`. Throws Undecided if a distance reaches kMaxTicks.
  [[nodiscard]] bool close_plainly();
  // Adds one edge in O(n^2). False, with the zone untouched, if that would empty it.
  [[nodiscard]] bool tighten(Edge edge);

  // Drops every bound of one point.
  void forget(std::size_t point);
  // Makes some points later by one amount, in every timing.
  void shift(const std::vector<bool>& moves, Ticks later);

  // Point i of the result is points[i].
  [[nodiscard]] Zone project(std::span<const PointId> points) const;
  [[nodiscard]] bool includes(const Zone& other) const;
  // Edges that imply all the others: few, where many bounds follow from two shorter ones.
  [[nodiscard]] std::vector<Edge> essential_edges() const;

  friend bool operator==(const Zone&, const Zone&) = default;
  friend auto operator<=>(const Zone&, const Zone&) = default;

 private:
  template <class Lane>
  bool close_in_lanes(Weights weights, Control& control);
  void relax_row(std::size_t from, Cut first, std::size_t via);

  std::size_t size_;
  std::vector<Cut> cells_;
};

}  // namespace taut::dbm
