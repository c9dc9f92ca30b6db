#include "msg/timed/safety.h"

#include <numeric>

namespace taut::msg {
namespace {

using Location = Automaton::Location;

constexpr std::size_t kMostPieces = 8;
// Rounds of a loop, after which its sets are taken to shrink for ever.
constexpr std::uint32_t kPatience = 6;

dbm::Federation few_of(dbm::Federation zones) {
  if (zones.size() > 1 && zones.size() <= dbm::kMostPiecesToCompose) zones.merge();
  if (zones.size() <= kMostPieces) return zones;
  dbm::Federation few;
  for (const dbm::Zone& zone : std::span(zones.begin(), kMostPieces)) few.add_incomparable(zone);
  return few;
}

dbm::Zone shifted(dbm::Zone zone, const std::vector<bool>& moves, Ticks later) {
  zone.shift(moves, later);
  return zone;
}

dbm::Federation shifted(const dbm::Federation& zones, const std::vector<bool>& moves, Ticks later) {
  dbm::Federation result;
  for (const dbm::Zone& zone : zones) result.add_incomparable(shifted(zone, moves, later));
  return result;
}

// The timings that stay in their zone while some slots get later by up to so much. A zone is convex.
dbm::Federation staying(const dbm::Federation& zones, const std::vector<bool>& moves, Ticks later) {
  dbm::Federation result;
  for (dbm::Zone zone : zones) {
    if (confine(zone, shifted(zone, moves, -later))) result.add(std::move(zone));
  }
  return result;
}

}  // namespace

Safety::Safety(const Automaton& automaton, Control& control)
    : automaton_(automaton),
      graph_(automaton.graph()),
      counting_(automaton),
      control_(control),
      rounds_(graph_.folds().size()),
      safe_(automaton.shape().size()),
      is_doubtful_(safe_.size()),
      arcs_left_(200'000 + (100 * automaton.shape().arcs().size())) {
  const auto component = [&](Location location) { return graph_.shape().component(automaton.node(location)); };
  std::vector<Location> all(safe_.size());
  std::iota(all.begin(), all.end(), 0);
  std::ranges::stable_sort(all, std::greater(), [&](Location location) {
    return std::pair(component(location), graph_.shape().level(automaton.node(location)));
  });
  std::vector<Location> outside;
  for (const Location location : all) {
    safe_[location] = dbm::Federation(dbm::Zone(automaton.slots(location).size()));
    const FlatNode& node = graph_[automaton.node(location)];
    if (graph_.fold_ended_by(automaton.node(location)) == nullptr)
      (node.on_round ? rounds_[*node.on_round] : outside).push_back(location);
  }
  for (std::span<const Location> rest = outside; !rest.empty();) {
    const std::span own(rest.begin(), std::ranges::find_if(rest, [&](Location location) {
                          return component(location) != component(rest.front());
                        }));
    graph_.shape().on_cycle(automaton.node(own.front())) ? settle_loops(own) : update(own);
    rest = rest.subspan(own.size());
  }
}

bool Safety::has_safe(Location location, const dbm::Federation& zones) const {
  return !graph_[automaton_.node(location)].on_round && !safe_[location].empty() &&
         std::ranges::any_of(zones, [&](const dbm::Zone& own) {
           return std::ranges::any_of(safe_[location], [&](dbm::Zone safe) { return confine(safe, own); });
         });
}

std::vector<bool> Safety::moved_by(const Drift& drift, Location location) const {
  std::vector<bool> moves;
  for (const msc::Slot slot : automaton_.slots(location)) moves.push_back(drift.slots.contains(slot));
  return moves;
}

bool Safety::is_on_round(const Fold& fold, explore::Digraph::Vertex node) const {
  for (; graph_[node].on_round; node = graph_.folds()[*graph_[node].on_round].gate) {
    if (&graph_.folds()[*graph_[node].on_round] == &fold) return true;
  }
  return false;
}

// What follows a renewal point is proved by itself.
dbm::Federation Safety::before(explore::Digraph::ArcIndex arc) {
  if (arcs_left_ == 0) return {};
  --arcs_left_;
  const auto [from, to] = automaton_.shape().arcs()[arc];
  const dbm::Relation& inverse = automaton_.move(arc).inverse;
  dbm::Federation zones =
      inverse.image(automaton_.slots(to).empty() ? dbm::Federation(dbm::Zone()) : safe_[to], control_);
  for (const Drift& drift : leaps_) {
    if (!is_on_round(*drift.fold, automaton_.node(to))) zones = staying(zones, moved_by(drift, from), drift.later);
  }
  return few_of(std::move(zones));
}

// Of the arcs that leave a location, or only of those into the body of a fold.
dbm::Federation Safety::before_all(Location location, const Fold* within) {
  std::optional<dbm::Federation> zones;
  for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(location)) {
    if (within == nullptr || within->contains(automaton_.move(arc).node))
      zones = zones ? few_of(intersection(*zones, before(arc))) : before(arc);
  }
  return zones ? std::move(*zones) : dbm::Federation(dbm::Zone(automaton_.slots(location).size()));
}

void Safety::set(Location location, dbm::Federation zones) {
  is_doubtful_[location] = is_doubtful_[location] || zones.empty();
  safe_[location] = std::move(zones);
}

void Safety::update(std::span<const Location> locations) {
  for (const Location location : locations) {
    const Fold* fold = graph_.fold_begun_by(automaton_.node(location));
    if (fold == nullptr) {
      set(location, before_all(location));
    } else if (location == counting_.locations_of(fold->gate).front()) {
      settle(*fold);
    }
  }
}

// The greatest fixed point, from above. A pass has used the earlier sets only at the heads of loops.
void Safety::settle_loops(std::span<const Location> component) {
  std::map<Location, dbm::Federation> heads;
  for (const Location location : component) {
    if (std::ranges::any_of(automaton_.shape().leaving(location, explore::Direction::backward),
                            [&](auto arc) { return graph_.closes_endless_loop(automaton_.origin(arc)); }))
      heads[location] = safe_[location];
  }
  for (std::uint32_t pass = 0; pass <= kPatience; ++pass) {
    update(component);
    if (std::ranges::all_of(heads, [&](const auto& head) { return safe_[head.first].covers(head.second); })) return;
    for (auto& [location, zones] : heads) zones = safe_[location];
  }
  for (const auto& [location, zones] : heads) safe_[location] = {};
  update(component);
}

void Safety::settle(const Fold& fold) {
  Sets leaving;
  for (const Location tail : counting_.locations_of(fold.tail)) {
    for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(tail)) {
      if (!fold.contains(automaton_.move(arc).node)) leaving.push_back(before(arc));
    }
  }
  const Sets after_least = before_rounds(fold, leaving, fold.most - fold.least, &leaving);
  before_round(fold, before_rounds(fold, after_least, fold.least - 1, nullptr));
  for (const Location gate : counting_.locations_of(fold.gate)) set(gate, before_all(gate));
}

Safety::Sets Safety::before_round(const Fold& fold, const Sets& after) {
  const std::span<const Location> tails = counting_.locations_of(fold.tail);
  for (std::size_t index = 0; index < tails.size(); ++index) set(tails[index], after[index]);
  update(rounds_[*graph_[fold.tail].fold]);
  Sets sets;
  for (const Location tail : tails) sets.push_back(before_all(tail, &fold));
  return sets;
}

// With `leaving`, the loop may also be left before each of the rounds.
Safety::Sets Safety::before_rounds(const Fold& fold, Sets after, std::uint64_t rounds, const Sets* leaving) {
  for (std::uint32_t pass = 0; rounds > 0; ++pass) {
    if (pass > kPatience || arcs_left_ == 0) return Sets(after.size());
    Sets sets = before_round(fold, after);
    for (std::size_t index = 0; leaving != nullptr && index < sets.size(); ++index)
      sets[index] = few_of(intersection(sets[index], (*leaving)[index]));
    if (--rounds == 0) return sets;
    const Drift step = step_between(fold, after, sets);
    if (step.later == 0 && std::ranges::equal(sets, after, [](auto& a, auto& b) { return a.covers(b); })) return sets;
    if (step.later > 0 && Int128{step.later} * rounds <= kMaxTicks / 64) {
      const Drift whole{&fold, step.slots, step.later * static_cast<Ticks>(rounds)};
      std::optional<Sets> earlier = leap_by_moving(step, whole, sets, leaving);
      if (!earlier && step.slots.size() == 1) earlier = leap_by_narrowing(step, whole, sets);
      if (earlier) return std::move(*earlier);
    }
    after = std::move(sets);
  }
  return after;
}

// A guess: by how much some idle slots must be later for one more round or, if none must, by how much they may.
Safety::Drift Safety::step_between(const Fold& fold, const Sets& after, const Sets& before) const {
  Drift must{&fold};
  Drift may{&fold, {}, kMaxTicks};
  for (std::size_t index = 0; index < after.size(); ++index) {
    const Location tail = counting_.locations_of(fold.tail)[index];
    const Slots& slots = automaton_.slots(tail);
    const std::vector<bool> idle = counting_.idle_slots(fold, tail);
    const std::optional<dbm::Zone> late = after[index].hull();
    const std::optional<dbm::Zone> early = before[index].hull();
    for (std::size_t cell = 0; late && early && cell < idle.size() * idle.size(); ++cell) {
      const auto [from, to] = std::pair(cell / idle.size(), cell % idle.size());
      if (idle[from] == idle[to] || !late->bound(from, to).finite() || !early->bound(from, to).finite()) continue;
      const Ticks growth = early->bound(from, to).value() - late->bound(from, to).value();
      Drift& drift = idle[from] ? must : may;
      drift.slots.insert(slots[idle[from] ? from : to]);
      drift.later = idle[from] ? std::max(drift.later, -growth) : std::clamp<Ticks>(growth, 0, drift.later);
    }
  }
  return must.slots.empty() && !may.slots.empty() ? may : must;
}

Safety::Sets Safety::before_drifting_round(const Drift& whole, const Sets& after) {
  leaps_.push_back(whole);
  Sets sets = before_round(*whole.fold, after);
  leaps_.pop_back();
  return sets;
}

// Nothing unless a round leads from the sets, moved by one step, into the sets themselves.
std::optional<Safety::Sets> Safety::leap_by_moving(const Drift& step, const Drift& whole, Sets after,
                                                   const Sets* leaving) {
  std::vector<std::vector<bool>> moves;
  for (const Location tail : counting_.locations_of(step.fold->tail)) moves.push_back(moved_by(step, tail));
  for (std::size_t index = 0; leaving != nullptr && index < after.size(); ++index)
    after[index] = few_of(intersection(after[index], staying((*leaving)[index], moves[index], whole.later)));
  const Sets sets = before_drifting_round(whole, after);
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (!sets[index].covers(shifted(after[index], moves[index], step.later))) return std::nullopt;
    after[index] = shifted(after[index], moves[index], whole.later);
  }
  return after;
}

// Where a round may also be far shorter than the step, only the upper end of a span can move. The result is the timings
// that stay in the sets while the one slot gets earlier by the whole drift. It holds if a round leads from these to
// some whose slot is earlier by a step at most.
std::optional<Safety::Sets> Safety::leap_by_narrowing(const Drift& step, const Drift& whole, const Sets& after) {
  Sets narrowed;
  Sets swept(after.size());
  for (std::size_t index = 0; index < after.size(); ++index) {
    const std::vector<bool> moves = moved_by(step, counting_.locations_of(step.fold->tail)[index]);
    for (const dbm::Zone& zone : narrowed.emplace_back(staying(after[index], moves, -whole.later)))
      swept[index].add(hull_of(zone, shifted(zone, moves, -step.later)));
  }
  const Sets sets = before_drifting_round({whole.fold, whole.slots, -whole.later}, swept);
  if (!std::ranges::equal(sets, narrowed, [](auto& a, auto& b) { return a.covers(b); })) return std::nullopt;
  return narrowed;
}

}  // namespace taut::msg
