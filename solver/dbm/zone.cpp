#include "dbm/zone.h"

#include "dbm/closure.h"

#include "base/limits.h"

namespace taut::dbm {

Zone::Zone(std::size_t size) : size_(size), cells_(size * size, Cut::infinity()) {
  for (std::size_t point = 0; point < size; ++point) set(point, point, kZero);
}

void Zone::restrict(const Zone& other, std::span<const PointId> places) {
  TAUT_ASSERT(places.size() >= other.size_);
  for (std::size_t from = 0; from < other.size_; ++from) {
    for (std::size_t to = 0; to < other.size_; ++to) restrict({places[from], places[to], other.bound(from, to)});
  }
}

template <class Lane>
bool Zone::close_in_lanes(Weights weights, Control& control) {
  Matrix<Lane> matrix(size_);
  for (std::size_t from = 0; from < size_; ++from) {
    for (std::size_t to = 0; to < size_; ++to) {
      if (bound(from, to).finite()) matrix.lower(from, to, static_cast<Lane>(weights.of<Ticks>(bound(from, to))));
    }
  }
  if (!dbm::close(matrix, control)) return false;
  for (std::size_t from = 0; from < size_; ++from) {
    for (std::size_t to = 0; to < size_; ++to) {
      if (const Ticks weight = matrix.row(from)[to]; weight != Matrix<Lane>::kNoPath)
        set(from, to, weights.cut(weight));
    }
  }
  return true;
}

bool Zone::close(Control& control) {
  constexpr std::size_t kWorthConverting = 12;
  if (size_ < kWorthConverting) return close_plainly();
  control.count({.closures = 1});
  // A simple path leaves each point at most once.
  Int128 extent = 0;
  bool strict = false;
  for (std::size_t from = 0; from < size_; ++from) {
    Ticks longest = 0;
    for (const Cut cut : std::span(cells_).subspan(from * size_, size_)) {
      if (!cut.finite()) continue;
      longest = std::max(longest, magnitude(cut.value()));
      strict = strict || !cut.is_above();
    }
    extent += longest + 1;
  }
  if (extent >= kMaxTicks) return close_plainly();
  const Weights weights = strict ? Weights::dense(size_) : Weights::integral();
  const Int128 range = weights.of(Cut::above(static_cast<Ticks>(extent)));
  if (Matrix<std::int16_t>::fits(range)) return close_in_lanes<std::int16_t>(weights, control);
  if (Matrix<std::int32_t>::fits(range)) return close_in_lanes<std::int32_t>(weights, control);
  if (Matrix<std::int64_t>::fits(range)) return close_in_lanes<std::int64_t>(weights, control);
  return close_plainly();
}

void Zone::relax_row(std::size_t from, Cut first, std::size_t via) {
  for (std::size_t to = 0; to < size_; ++to) {
    if (!bound(via, to).finite()) continue;
    const Cut through = first + bound(via, to);
    if (through >= bound(from, to)) continue;
    if (magnitude(through.value()) >= kMaxTicks) limit("sum-size").exceed();
    set(from, to, through);
  }
}

bool Zone::close_plainly() {
  for (std::size_t via = 0; via < size_; ++via) {
    if (bound(via, via) < kZero) return false;
    for (std::size_t from = 0; from < size_; ++from) {
      if (from != via && bound(from, via).finite()) relax_row(from, bound(from, via), via);
    }
  }
  return true;
}

bool Zone::tighten(Edge edge) {
  if (edge.bound >= bound(edge.from, edge.to)) return true;
  if (edge.bound + bound(edge.to, edge.from) < kZero) return false;
  relax_row(edge.from, edge.bound, edge.to);
  for (std::size_t from = 0; from < size_; ++from) {
    const Cut first = bound(from, edge.from);
    if (first + edge.bound < bound(from, edge.to)) relax_row(from, first, edge.from);
  }
  return true;
}

void Zone::forget(std::size_t point) {
  for (std::size_t other = 0; other < size_; ++other) {
    if (other == point) continue;
    set(point, other, Cut::infinity());
    set(other, point, Cut::infinity());
  }
}

void Zone::shift(const std::vector<bool>& moves, Ticks later) {
  for (std::size_t from = 0; from < size_; ++from) {
    for (std::size_t to = 0; to < size_; ++to) {
      if (moves[from] != moves[to]) set(from, to, bound(from, to) + Cut::above(moves[to] ? later : -later));
    }
  }
}

Zone Zone::project(std::span<const PointId> points) const {
  Zone result(points.size());
  for (std::size_t from = 0; from < points.size(); ++from) {
    for (std::size_t to = 0; to < points.size(); ++to) result.set(from, to, bound(points[from], points[to]));
  }
  return result;
}

bool Zone::includes(const Zone& other) const { return std::ranges::equal(cells_, other.cells_, std::greater_equal()); }

std::vector<Edge> Zone::essential_edges() const {
  // Dropped edges become infinite at once, so that two edges on a zero cycle cannot each excuse the other.
  Zone kept = *this;
  std::vector<Edge> edges;
  for (std::size_t from = 0; from < size_; ++from) {
    for (std::size_t to = 0; to < size_; ++to) {
      const Cut direct = bound(from, to);
      if (from == to || !direct.finite()) continue;
      bool implied = false;
      for (std::size_t via = 0; via < size_ && !implied; ++via) {
        implied = via != from && via != to && kept.bound(from, via) + kept.bound(via, to) <= direct;
      }
      if (implied) {
        kept.set(from, to, Cut::infinity());
      } else {
        edges.push_back({PointId(from), PointId(to), direct});
      }
    }
  }
  return edges;
}

}  // namespace taut::dbm
