#include "dbm/federation.h"

namespace taut::dbm {
namespace {

template <class Visit>
void each_cell(const Zone& zone, Visit visit) {
  for (std::size_t from = 0; from < zone.size(); ++from) {
    for (std::size_t to = 0; to < zone.size(); ++to) visit(Edge{PointId(from), PointId(to), zone.bound(from, to)});
  }
}

void subtract(Zone zone, const Zone& taken, std::vector<Zone>& pieces) {
  if (Zone both = zone; !confine(both, taken)) {
    pieces.push_back(std::move(zone));
    return;
  }
  each_cell(taken, [&](Edge edge) {
    if (edge.bound >= zone.bound(edge.from, edge.to)) return;
    if (Zone outside = zone; outside.tighten(edge.negated())) pieces.push_back(std::move(outside));
    static_cast<void>(zone.tighten(edge));
  });
}

}  // namespace

void Federation::add(Zone zone) {
  if (std::ranges::any_of(zones_, [&](const Zone& own) { return own.includes(zone); })) return;
  std::erase_if(zones_, [&](const Zone& own) { return zone.includes(own); });
  zones_.push_back(std::move(zone));
}

void Federation::merge() {
  std::vector<Zone> todo = std::exchange(zones_, {});
  while (!todo.empty()) {
    const Zone zone = std::move(todo.back());
    todo.pop_back();
    const auto partner = std::ranges::find_if(zones_, [&](const Zone& own) {
      std::vector<Zone> rest;
      subtract(hull_of(own, zone), own, rest);
      return std::ranges::all_of(rest, [&](const Zone& piece) { return zone.includes(piece); });
    });
    if (partner == zones_.end()) {
      zones_.push_back(zone);
    } else {
      todo.push_back(hull_of(*partner, zone));
      zones_.erase(partner);
    }
  }
}

std::optional<Zone> Federation::hull() const {
  std::optional<Zone> all;
  for (const Zone& zone : zones_) all = all ? hull_of(*all, zone) : zone;
  return all;
}

std::optional<std::vector<Zone>> Federation::remainder_of(const Zone& zone) const {
  constexpr std::size_t kMostSubtractions = 20'000;
  std::vector<Zone> rest{zone};
  for (std::size_t subtractions = 0; const Zone& own : zones_) {
    subtractions += rest.size();
    if (subtractions > kMostSubtractions) return std::nullopt;
    for (Zone& piece : std::exchange(rest, {})) subtract(std::move(piece), own, rest);
  }
  return rest;
}

bool Federation::covers(const Zone& zone) const {
  if (std::ranges::any_of(zones_, [&](const Zone& own) { return own.includes(zone); })) return true;
  const std::optional<std::vector<Zone>> rest = remainder_of(zone);
  return rest && rest->empty();
}

bool Federation::covers(const Federation& other) const {
  return std::ranges::all_of(other.zones_, [&](const Zone& zone) { return covers(zone); });
}

Zone hull_of(const Zone& a, const Zone& b) {
  Zone hull = a;
  each_cell(a, [&](Edge edge) { hull.set(edge.from, edge.to, std::max(edge.bound, b.bound(edge.from, edge.to))); });
  return hull;
}

Zone widened(const Zone& earlier, const Zone& later) {
  Zone wide = later;
  each_cell(later, [&](Edge edge) {
    if (edge.bound > earlier.bound(edge.from, edge.to)) wide.set(edge.from, edge.to, Cut::infinity());
  });
  return wide;
}

bool confine(Zone& zone, const Zone& guard) {
  bool remains = true;
  each_cell(guard, [&](Edge edge) { remains = remains && zone.tighten(edge); });
  return remains;
}

Ticks largest_bound(const Zone& zone) {
  Ticks largest = 0;
  each_cell(zone,
            [&](Edge edge) { largest = std::max(largest, edge.bound.finite() ? magnitude(edge.bound.value()) : 0); });
  return largest;
}

}  // namespace taut::dbm
