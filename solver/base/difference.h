// The difference of two points in time, and a bound on it.
#pragma once

#include "base/id.h"
#include "base/interval_set.h"

namespace taut::inline base {

// The difference `to - from`.
struct Pair {
  PointId from;
  PointId to;

  [[nodiscard]] Pair reversed() const { return {to, from}; }
  friend bool operator==(Pair a, Pair b) { return a.from == b.from && a.to == b.to; }
};

// `to - from` lies below `bound`. An infinite bound demands nothing.
struct Edge {
  PointId from;
  PointId to;
  Cut bound = Cut::infinity();

  static Edge upper(Pair pair, Interval values) { return {pair.from, pair.to, values.high}; }
  static Edge lower(Pair pair, Interval values) { return {pair.to, pair.from, values.low.mirror()}; }

  [[nodiscard]] Edge negated() const { return {to, from, bound.mirror()}; }
};

}  // namespace taut::inline base
