#include "dbm/relation.h"

namespace taut::dbm {
namespace {

// Sums of a few dozen such bounds stay below kMaxTicks.
constexpr Ticks kLargestModerate = Ticks{1} << 54;

// first, first + 1, ... for each run, one after another.
std::vector<PointId> point_runs(std::initializer_list<std::pair<std::size_t, std::size_t>> runs) {
  std::vector<PointId> points;
  for (const auto& [first, count] : runs) {
    for (std::size_t point = first; point < first + count; ++point) points.emplace_back(point);
  }
  return points;
}

// Rounds of the loop that raise `to - from` by a tick or more. That demand alone is no zone, so it is split: `from`
// moves by at most `shift`, and `to` by at least a tick more.
Relation raising(const Relation& loop, Pair measure, Ticks shift) {
  Relation result{loop.inputs, loop.outputs};
  for (Zone piece : loop.pieces) {
    const PointId from_after(loop.inputs + measure.from);
    const PointId to_after(loop.inputs + measure.to);
    if (piece.tighten({measure.from, from_after, Cut::above(shift)}) &&
        piece.tighten({to_after, measure.to, Cut::above(-shift - 1)})) {
      result.pieces.add(std::move(piece));
    }
  }
  return result;
}

bool descends(const Relation& loop, const Zone& limit, const std::vector<Zone>& rest, Pair measure, Control& control) {
  const auto is_bounded = [&](const Zone& zone) { return zone.bound(measure.to, measure.from).finite(); };
  if (!std::ranges::all_of(rest, is_bounded)) return false;
  Federation raised;
  for (const Zone& piece : loop.pieces) {
    const Interval moved = piece.range({measure.from, PointId(loop.inputs + measure.from)});
    if (moved.low.finite()) raising(loop, measure, moved.low.value()).image(limit, raised, control);
    if (moved.high.finite()) raising(loop, measure, moved.high.value()).image(limit, raised, control);
    const Interval other = piece.range({measure.to, PointId(loop.inputs + measure.to)});
    if (other.high.finite()) raising(loop, measure, other.high.value() - 1).image(limit, raised, control);
  }
  return std::ranges::all_of(rest, [&](const Zone& zone) { return raised.covers(zone); });
}

}  // namespace

Relation Relation::identity(std::size_t points) {
  Zone same(2 * points);
  for (std::size_t point = 0; point < points; ++point) {
    same.set(point, points + point, kZero);
    same.set(points + point, point, kZero);
  }
  return {points, points, Federation(std::move(same))};
}

bool Relation::is_moderate() const {
  return std::ranges::all_of(pieces, [](const Zone& zone) { return largest_bound(zone) <= kLargestModerate; });
}

Relation Relation::inverse() const {
  Relation result{outputs, inputs};
  const std::vector<PointId> swapped = point_runs({{inputs, outputs}, {0, inputs}});
  for (const Zone& piece : pieces) result.pieces.add_incomparable(piece.project(swapped));
  return result;
}

void Relation::image(const Zone& zone, Federation& result, Control& control) const {
  TAUT_ASSERT(zone.size() >= inputs);
  const std::size_t carried = zone.size() - inputs;
  const std::vector<PointId> own = point_runs({{0, inputs + outputs}});
  const std::vector<PointId> given = point_runs({{0, inputs}, {inputs + outputs, carried}});
  const std::vector<PointId> wanted = point_runs({{inputs, outputs + carried}});
  for (const Zone& piece : pieces) {
    Zone joint(inputs + outputs + carried);
    joint.restrict(piece, own);
    joint.restrict(zone, given);
    if (joint.close(control)) result.add(joint.project(wanted));
  }
}

Federation Relation::image(const Federation& zones, Control& control) const {
  Federation result;
  for (const Zone& zone : zones) {
    control.check();
    image(zone, result, control);
  }
  return result;
}

Relation Relation::then(const Relation& other, Control& control) const {
  TAUT_ASSERT(outputs == other.inputs);
  Relation result = Relation{other.outputs, inputs, other.image(inverse().pieces, control)}.inverse();
  if (result.pieces.size() <= kMostPiecesToCompose * 4) result.pieces.merge();
  return result;
}

Powers::Powers(Relation loop, Control& control) : control_(control) {
  TAUT_ASSERT(loop.inputs == loop.outputs);
  while (powers_.size() < kMostPowers && loop.pieces.size() <= kMostPiecesToCompose && loop.is_moderate()) {
    powers_.push_back(std::move(loop));
    loop = powers_.back().then(powers_.back(), control);
    is_settled_ = loop.pieces == powers_.back().pieces;
    if (is_settled_) break;
  }
}

std::optional<Federation> Powers::after(Federation zones, std::uint64_t rounds) const {
  for (std::size_t power = 0; rounds > 0 && !zones.empty(); ++power, rounds /= 2) {
    if (power == powers_.size()) return std::nullopt;
    if (is_settled_ && power + 1 == powers_.size()) rounds = 1;
    if (rounds % 2 == 1) zones = powers_[power].image(zones, control_);
  }
  return zones;
}

Powers::Iterate Powers::furthest(const Federation& zones, const std::function<bool(const Federation&)>& test) const {
  Iterate last{0, zones};
  for (std::size_t power = powers_.size(); power-- > 0;) {
    Federation further = powers_[power].image(last.zones, control_);
    if (further.size() > kMostPiecesToCompose * 4 || !test(further)) continue;
    last = {last.rounds + (std::uint64_t{1} << power), std::move(further)};
  }
  return last;
}

std::vector<Powers::Iterate> Powers::iterates(const Federation& zones,
                                              const std::function<bool(const Federation&)>& test) const {
  std::vector<Iterate> found;
  for (std::size_t power = 1; power < powers_.size(); ++power) {
    Federation further = powers_[power].image(zones, control_);
    if (!test(further)) break;
    found.push_back({std::uint64_t{1} << power, std::move(further)});
  }
  if (Iterate last = furthest(zones, test); last.rounds > 1) found.push_back(std::move(last));
  return found;
}

std::optional<Zone> limit_of_loop(const Relation& loop, const Zone& earlier, const Zone& later, const Federation& known,
                                  const Zone& guard, Control& control) {
  Federation guess;
  loop.image(widened(earlier, later), guess, control);
  std::optional<Zone> limit = guess.hull();
  if (!limit || !confine(*limit, guard)) return std::nullopt;
  const std::optional<std::vector<Zone>> rest = known.remainder_of(*limit);
  if (!rest || rest->empty()) return std::nullopt;
  for (std::size_t from = 0; from < later.size(); ++from) {
    for (std::size_t to = 0; to < later.size(); ++to) {
      if (later.bound(from, to) <= earlier.bound(from, to)) continue;
      if (descends(loop, *limit, *rest, {PointId(from), PointId(to)}, control)) return limit;
    }
  }
  return std::nullopt;
}

}  // namespace taut::dbm
