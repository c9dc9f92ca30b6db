#include "msg/checking/elimination.h"

#include <numeric>

namespace taut::msg::checking {
namespace {

class Elimination {
 public:
  Elimination(const Network& network, Zones zones, std::size_t carried, Precision precision, Budget& budget)
      : network_(network),
        zones_(std::move(zones)),
        carried_(carried),
        points_(zones_.front().size() - carried),
        precision_(precision),
        budget_(budget) {
    for (std::size_t point = 0; point < points_.size(); ++point) points_[point] = PointId(point);
  }

  Zones keeping(std::span<const PointId> kept) && {
    std::vector<std::size_t> uses_left(network_.points());
    for (const PointId point : kept) ++uses_left[point];
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    for (std::size_t id = 0; id < network_.size(); ++id) {
      std::uint32_t latest = 0;
      for (const PointId point : points_of(ConstraintId(id))) {
        ++uses_left[point];
        latest = std::max<std::uint32_t>(latest, point);
      }
      order.emplace_back(latest, id);
    }
    std::ranges::sort(order);
    for (const auto& [latest, id] : order) {
      std::vector<PointId> needed = points_;
      std::erase_if(needed, [&](PointId point) { return uses_left[point] == 0; });
      for (const PointId point : points_of(ConstraintId(id))) {
        if (std::ranges::count(needed, point) == 0) needed.push_back(point);
        --uses_left[point];
      }
      if (needed != points_) change_to(std::move(needed));
      impose(ConstraintId(id));
      if (zones_.empty()) return {};
    }
    change_to({kept.begin(), kept.end()});
    return std::move(zones_);
  }

 private:
  [[nodiscard]] std::vector<PointId> points_of(ConstraintId constraint) const {
    std::vector<PointId> points;
    for (const Term& term : network_.terms(constraint)) points.insert(points.end(), {term.pair.from, term.pair.to});
    return points;
  }

  // Beyond the zones, if they lack the point.
  [[nodiscard]] std::size_t index_of(PointId point) const {
    return carried_ + (std::ranges::find(points_, point) - points_.begin());
  }

  void change_to(std::vector<PointId> points) {
    std::vector<std::size_t> indices(carried_);
    std::iota(indices.begin(), indices.end(), 0);
    for (const PointId point : points) indices.push_back(index_of(point));
    for (const Zone& zone : std::exchange(zones_, {})) {
      budget_.spend(indices.size() * indices.size());
      Zone next = zone.select(indices);
      // A point that is new, and is asked for twice, is still one point.
      for (std::size_t index = 0; index < points.size(); ++index) {
        const std::size_t first = std::ranges::find(points, points[index]) - points.begin();
        static_cast<void>(next.demand(carried_ + first, carried_ + index, Interval::closed(0, 0), budget_));
      }
      unite(zones_, std::move(next), precision_, budget_);
    }
    points_ = std::move(points);
  }

  void impose(ConstraintId constraint) {
    for (const Zone& zone : std::exchange(zones_, {})) {
      for (const Term& term : network_.terms(constraint)) {
        for (const Interval piece : network_.pieces(term)) {
          budget_.spend(zone.cells());
          Zone next = zone;
          if (!next.demand(index_of(term.pair.from), index_of(term.pair.to), piece, budget_)) continue;
          // Only a choice makes more zones, so only then is it worth looking for some to merge.
          if (network_.is_simple(constraint)) {
            zones_.push_back(std::move(next));
          } else {
            unite(zones_, std::move(next), precision_, budget_);
          }
        }
      }
    }
  }

  const Network& network_;
  Zones zones_;
  std::size_t carried_;
  std::vector<PointId> points_;  // that the zones have after the carried ones
  Precision precision_;
  Budget& budget_;
};

}  // namespace

Zones solutions(const Network& network, Zones zones, std::size_t carried, std::span<const PointId> kept,
                Precision precision, Budget& budget) {
  constexpr std::size_t kCellsPerConstraint = 40;
  if (zones.empty()) return {};
  budget.spend(kCellsPerConstraint * network.size());
  return Elimination(network, std::move(zones), carried, precision, budget).keeping(kept);
}

}  // namespace taut::msg::checking
