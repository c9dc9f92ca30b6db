#include "msg/timed/reach.h"

#include <set>

namespace taut::msg {
namespace {

constexpr explore::Direction reverse_of(explore::Direction way) {
  return way == explore::Direction::forward ? explore::Direction::backward : explore::Direction::forward;
}

class RoughReach {
 public:
  RoughReach(const Automaton& automaton, explore::Direction way, const Hulls& seeds, const Hulls* guards,
             Control& control)
      : automaton_(automaton),
        shape_(automaton.shape()),
        way_(way),
        seeds_(seeds),
        guards_(guards),
        control_(control),
        hulls_(seeds.size()) {}

  Hulls run() && {
    constexpr std::uint32_t kPatience = 3;
    constexpr int kNarrowings = 2;
    std::set<std::pair<std::uint64_t, Automaton::Location>> all;
    for (Automaton::Location location = 0; location < shape_.size(); ++location) all.insert(rank(location));
    std::vector<std::uint32_t> growths(shape_.size());
    for (auto todo = all; !todo.empty();) {
      const Automaton::Location location = todo.extract(todo.begin()).value().second;
      std::optional<dbm::Zone>& hull = hulls_[location];
      std::optional<dbm::Zone> found = inflow(location);
      if (!found || (hull && hull->includes(*found))) continue;
      if (hull) found = dbm::hull_of(*hull, *found);
      const bool is_head = std::ranges::any_of(shape_.leaving(location, reverse_of(way_)),
                                               [&](auto arc) { return shape_.is_back(arc); });
      hull = hull && is_head && ++growths[location] > kPatience ? dbm::widened(*hull, *found) : *found;
      for (const explore::Digraph::ArcIndex arc : shape_.leaving(location, way_))
        todo.insert(rank(shape_.arcs()[arc].target(way_)));
    }
    for (int round = 0; round < kNarrowings && shape_.has_cycle(); ++round) {
      for (const auto& [key, location] : all) hulls_[location] = inflow(location);
    }
    return std::move(hulls_);
  }

 private:
  // A loop settles before anything behind it is looked at.
  [[nodiscard]] std::pair<std::uint64_t, Automaton::Location> rank(Automaton::Location location) const {
    const std::uint64_t key = (std::uint64_t{shape_.component(location)} << 32) + shape_.level(location);
    return {way_ == explore::Direction::forward ? key : ~key, location};
  }

  std::optional<dbm::Zone> inflow(Automaton::Location location) {
    control_.check();
    dbm::Federation zones;
    if (seeds_[location]) zones.add(*seeds_[location]);
    for (const explore::Digraph::ArcIndex arc : shape_.leaving(location, reverse_of(way_))) {
      if (const auto& source = hulls_[shape_.arcs()[arc].source(way_)])
        automaton_.relation(arc, way_).image(*source, zones, control_);
    }
    if (guards_ == nullptr) return zones.hull();
    dbm::Federation guarded;
    for (dbm::Zone zone : zones) {
      if ((*guards_)[location] && confine(zone, *(*guards_)[location])) guarded.add(std::move(zone));
    }
    return guarded.hull();
  }

  const Automaton& automaton_;
  const explore::Digraph& shape_;
  explore::Direction way_;
  const Hulls& seeds_;
  const Hulls* guards_;
  Control& control_;
  Hulls hulls_;
};

}  // namespace

Hulls reach_roughly(const Automaton& automaton, explore::Direction way, const Hulls& seeds, const Hulls* guards,
                    Control& control) {
  return RoughReach(automaton, way, seeds, guards, control).run();
}

// In a loop, that would hide how a zone has grown in one round.
void Reachable::absorb(explore::Symbolic<Value>& state, const Value& rival, std::uint64_t& work) const {
  if (shortcut != Shortcut::limit || automaton.shape().on_cycle(state.location)) return;
  dbm::Zone& zone = state.value.zone;
  work += zone.size();
  if (zone.includes(rival.zone) || !form_a_zone(zone, rival.zone)) return;
  zone = hull_of(zone, rival.zone);
  state.value.trail.is_abstract = true;
}

void Reachable::expand(const Search& search, explore::StateId id, std::vector<explore::Symbolic<Value>>& successors,
                       unsigned /*slot*/) const {
  const explore::Digraph& shape = automaton.shape();
  const auto& state = search[id];
  const Trail& past = state.value.trail;
  for (const explore::Digraph::ArcIndex arc : shape.leaving(state.location, way)) {
    const Automaton::Location to = shape.arcs()[arc].target(way);
    if (!guards[to]) continue;
    dbm::Federation images;
    automaton.relation(arc, way).image(state.value.zone, images, control);
    for (dbm::Zone zone : images) {
      if (!admits(to, zone)) continue;
      // Nothing of the past reaches beyond a renewal point, so loops behind one may be accelerated again.
      std::vector<Value> values{{std::move(zone),
                                 {.arc = arc,
                                  .is_accelerated = past.is_accelerated && !automaton.is_renewal(to),
                                  .is_abstract = past.is_abstract}}};
      if (shape.is_back(arc) && shortcut != Shortcut::none) speed_up(search, id, to, values);
      for (Value& value : values)
        successors.push_back({std::move(value), to, state.depth + (shape.is_back(arc) ? 1 : 0), id});
    }
  }
}

void Reachable::speed_up(const Search& search, explore::StateId parent, Automaton::Location location,
                         std::vector<Value>& values) const {
  const explore::StateId ancestor = last_visit(search, automaton.shape(), parent, location);
  if (!ancestor.valid()) return;
  const Value& before = search[ancestor].value;
  values.front().trail.turns = before.trail.turns + 1;
  const Value now = values.front();
  if (now.trail.is_accelerated || !is_worth_accelerating(now.trail.turns) || before.zone.includes(now.zone)) return;
  const auto arcs = arcs_since(search, ancestor, parent, now.trail.arc);
  std::optional<dbm::Relation> loop = arcs ? automaton.along(*arcs, way, control) : std::nullopt;
  if (!loop) return;
  const auto add = [&](dbm::Zone zone, Trail trail) {
    if (admits(location, zone)) values.push_back({std::move(zone), trail});
  };
  if (shortcut == Shortcut::square) {
    const auto is_admitted = [&](const dbm::Federation& zones) {
      return std::ranges::any_of(zones, [&](dbm::Zone zone) { return admits(location, zone); });
    };
    for (const auto& [rounds, zones] :
         dbm::Powers(std::move(*loop), control).iterates(dbm::Federation(now.zone), is_admitted)) {
      for (const dbm::Zone& zone : zones) add(zone, {now.trail.arc, ancestor, rounds, now.trail.turns, true});
    }
    return;
  }
  dbm::Federation known = zones_at(search, location);
  known.add(now.zone);
  const dbm::Zone& guard = guards[location].value();
  std::optional<dbm::Zone> limit = dbm::limit_of_loop(*loop, before.zone, now.zone, known, guard, control);
  // A round may be too short to gain a whole tick where two are not.
  if (!limit && loop->pieces.size() <= dbm::kMostPiecesToCompose)
    limit = dbm::limit_of_loop(loop->then(*loop, control), before.zone, now.zone, known, guard, control);
  if (limit) add(std::move(*limit), {.arc = now.trail.arc, .turns = now.trail.turns, .is_abstract = true});
}

dbm::Federation zones_at(const Reachable::Search& search, Automaton::Location location) {
  dbm::Federation zones;
  for (const explore::StateId id : search.kept(location)) zones.add_incomparable(search[id].value.zone);
  return zones;
}

}  // namespace taut::msg
