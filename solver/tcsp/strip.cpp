#include "tcsp/strip.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/cuthill_mckee_ordering.hpp>
#include <numeric>

namespace taut::tcsp {
namespace {

constexpr std::size_t kSegmentPoints = 32;
constexpr std::size_t kWidestBorder = 160;
constexpr std::size_t kThinBorder = 24;

// Calls visit(index, points) for each constraint and then each target.
template <class Visit>
void each_item(const Network& network, std::span<const Pair> targets, Visit visit) {
  std::vector<PointId> points;
  for (std::size_t index = 0; index < network.size(); ++index) {
    points.clear();
    for (const Term& term : network.terms(ConstraintId(index))) {
      points.push_back(term.pair.from);
      points.push_back(term.pair.to);
    }
    visit(index, points);
  }
  for (std::size_t index = network.size(); const Pair pair : targets) {
    points = {pair.from, pair.to};
    visit(index++, points);
  }
}

// Points that many constraints mention, such as the origin of time, would pull everything close. They go first.
std::vector<std::uint32_t> bandwidth_ranks(const Network& network, std::span<const Pair> targets) {
  std::vector<std::size_t> mentions(network.points());
  each_item(network, targets, [&](std::size_t /*index*/, std::span<const PointId> points) {
    for (const PointId point : points) ++mentions[point];
  });
  const auto is_hub = [&](std::size_t point) { return mentions[point] > kWidestBorder; };
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(network.points());
  each_item(network, targets, [&](std::size_t /*index*/, std::vector<PointId> points) {
    std::erase_if(points, is_hub);
    for (std::size_t next = 1; next < points.size(); ++next) boost::add_edge(points[next - 1], points[next], graph);
  });
  std::vector<std::size_t> order(network.points());
  boost::cuthill_mckee_ordering(graph, order.begin());
  std::ranges::stable_partition(order, is_hub);
  std::vector<std::uint32_t> rank(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) rank[order[place]] = place;
  return rank;
}

std::vector<std::uint32_t> as_numbered(const Network& network) {
  std::vector<std::uint32_t> rank(network.points());
  std::iota(rank.begin(), rank.end(), 0);
  return rank;
}

}  // namespace

// An item belongs to the segment of its last point. A point stays on the borders until its last item has passed.
bool Strip::cut(std::span<const Pair> targets, std::span<const std::uint32_t> rank, std::size_t widest) {
  const std::size_t count = (rank.size() + kSegmentPoints - 1) / kSegmentPoints;
  segments_.assign(count, {});
  borders_.assign(count + 1, {});
  points_.assign(count, {});
  for (std::size_t index = 0; index < count; ++index) {
    segments_[index].constraints.reserve((network_->size() + (network_->size() / 4)) / count);
    segments_[index].targets.reserve((targets.size() + (targets.size() / 4)) / count);
    points_[index].reserve(kSegmentPoints + (kThinBorder / 2));
    borders_[index].reserve(kThinBorder / 2);
  }
  std::vector<std::uint32_t> needed_until(rank.size());
  each_item(*network_, targets, [&](std::size_t index, std::span<const PointId> points) {
    std::uint32_t segment = 0;
    for (const PointId point : points) segment = std::max<std::uint32_t>(segment, rank[point] / kSegmentPoints);
    for (const PointId point : points) needed_until[point] = std::max(needed_until[point], segment);
    if (index < network_->size()) {
      segments_[segment].constraints.emplace_back(index);
    } else {
      segments_[segment].targets.push_back(index - network_->size());
    }
  });
  for (std::size_t point = 0; point < rank.size(); ++point) {
    const std::size_t home = rank[point] / kSegmentPoints;
    points_[home].emplace_back(point);
    for (std::size_t later = home + 1; later <= needed_until[point]; ++later) {
      borders_[later].emplace_back(point);
      points_[later].emplace_back(point);
      if (borders_[later].size() > std::min(widest, rank.size() / 8)) return false;
    }
  }
  return true;
}

std::optional<Strip> Strip::lay_out(const Network& network, std::span<const Pair> targets) {
  Strip strip(network);
  if (strip.cut(targets, as_numbered(network), kWidestBorder) ||
      strip.cut(targets, bandwidth_ranks(network, targets), kWidestBorder))
    return strip;
  return std::nullopt;
}

std::optional<Strip> Strip::if_thin(const Network& network, std::span<const Pair> targets) {
  Strip strip(network);
  return strip.cut(targets, as_numbered(network), kThinBorder) ? std::optional(std::move(strip)) : std::nullopt;
}

std::vector<Window> Strip::stretches() const {
  constexpr std::size_t kFewest = 4;
  const bool is_thin = std::ranges::all_of(borders_, [](const auto& border) { return border.size() <= kThinBorder; });
  const std::size_t count = is_thin && size() >= kFewest * kShortestStretch ? size() / kShortestStretch : 1;
  std::vector<Window> windows;
  for (std::size_t index = 0; index < count; ++index)
    windows.push_back({index * size() / count, (index + 1) * size() / count});
  return windows;
}

Excerpt Strip::excerpt(Window window, const dbm::Zone& from_left, const dbm::Zone& from_right) const {
  std::vector<ConstraintId> constraints;
  std::vector<PointId> points;
  for (std::size_t index = window.first; index < window.last; ++index) {
    constraints.insert(constraints.end(), segments_[index].constraints.begin(), segments_[index].constraints.end());
    points.insert(points.end(), points_[index].begin(), points_[index].end());
  }
  Excerpt result(*network_, std::move(constraints), std::move(points));
  for (const auto& [border, zone] : {std::pair(window.first, &from_left), std::pair(window.last, &from_right)}) {
    for (const Edge edge : zone->essential_edges()) {
      result.network.add(
          {result.local(borders_[border][edge.from]), result.local(borders_[border][edge.to]), edge.bound});
    }
  }
  return result;
}

std::vector<PointId> Strip::places(std::size_t index, std::size_t border, std::size_t carried) const {
  std::vector<PointId> found;
  found.reserve(borders_[border].size() + carried);
  for (const PointId point : borders_[border]) found.push_back(place(index, point));
  for (std::size_t extra = 0; extra < carried; ++extra) found.emplace_back(points_[index].size() + extra);
  return found;
}

std::optional<dbm::Zone> Strip::close_segment(std::size_t index, const Scenario& scenario, const dbm::Zone* from_left,
                                              const dbm::Zone* from_right, Control& control) const {
  control.check();
  const std::size_t carried = from_left != nullptr ? from_left->size() - borders_[index].size() : 0;
  dbm::Zone zone(points_[index].size() + carried);
  if (from_left != nullptr) zone.restrict(*from_left, places(index, index, carried));
  if (from_right != nullptr) zone.restrict(*from_right, places(index, index + 1));
  for (const ConstraintId constraint : segments_[index].constraints) {
    const auto& [pair, values] = scenario[constraint];
    const Pair local{place(index, pair.from), place(index, pair.to)};
    zone.restrict(Edge::upper(local, values));
    zone.restrict(Edge::lower(local, values));
  }
  return zone.close(control) ? std::optional(std::move(zone)) : std::nullopt;
}

std::optional<dbm::Zone> Strip::pass_right(std::size_t index, const Scenario& scenario, const dbm::Zone& from_left,
                                           Control& control) const {
  const std::optional<dbm::Zone> zone = close_segment(index, scenario, &from_left, nullptr, control);
  if (!zone) return std::nullopt;
  return zone->project(places(index, index + 1, zone->size() - points_[index].size()));
}

std::optional<dbm::Zone> Strip::pass_left(std::size_t index, const Scenario& scenario, const dbm::Zone& from_right,
                                          Control& control) const {
  const std::optional<dbm::Zone> zone = close_segment(index, scenario, nullptr, &from_right, control);
  return zone ? std::optional(zone->project(places(index, index))) : std::nullopt;
}

}  // namespace taut::tcsp
