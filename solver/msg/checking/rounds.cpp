#include "msg/checking/rounds.h"

namespace taut::msg::checking {
namespace {

using SetsByPlace = std::map<std::size_t, Zones>;

// Each bound goes on as it went from `first` to `second`. Nothing unless these are the tightest bounds of a zone.
std::optional<Zone> extrapolated(const Zone& first, const Zone& second, std::uint64_t times, Budget& budget) {
  constexpr Int128 kMostChange = Int128{1} << 120;
  std::vector<Bound> bounds;
  Zone zone(first.size());
  for (std::size_t cell = 0; cell < zone.cells(); ++cell) {
    const Bound a = first.at(cell / zone.size(), cell % zone.size());
    const Bound b = second.at(cell / zone.size(), cell % zone.size());
    if (a.is_finite() != b.is_finite() || a.is_strict() != b.is_strict()) return std::nullopt;
    const Int128 slope = b.value() - a.value();
    if (magnitude(slope) > kMostChange / times) return std::nullopt;
    bounds.push_back(a + Bound(slope * times, false));
    if (!zone.demand(cell / zone.size(), cell % zone.size(), bounds.back(), budget)) return std::nullopt;
  }
  for (std::size_t cell = 0; cell < zone.cells(); ++cell) {
    if (zone.at(cell / zone.size(), cell % zone.size()) != bounds[cell]) return std::nullopt;
  }
  return zone;
}

std::optional<SetsByPlace> extrapolated(const SetsByPlace& first, const SetsByPlace& second, std::uint64_t times,
                                        Budget& budget) {
  SetsByPlace sets;
  for (const auto& [place, zones] : first) {
    Zones& own = sets[place];
    if (zones.empty() != second.at(place).empty()) return std::nullopt;
    if (zones.empty()) continue;
    std::optional<Zone> zone = extrapolated(zones.front(), second.at(place).front(), times, budget);
    if (!zone) return std::nullopt;
    own.push_back(std::move(*zone));
  }
  return sets;
}

class Rounds {
 public:
  // Which zones of each union are used. Only one zone allows leaps.
  enum class Pick : std::uint8_t { first, last, all };

  Rounds(const Steps& steps, const std::function<Zones(std::size_t)>& beyond, Pick pick, Budget& budget)
      : steps_(steps), graph_(steps.graph()), beyond_(beyond), pick_(pick), budget_(budget) {}

  Zones at_gate(std::size_t gate) { return before_fold(gate, nullptr); }

 private:
  // One round of a fold, within one round of those around it. It begins with the sets of the tail.
  struct Round {
    const Fold* fold;
    SetsByPlace known;
    Round* outer;
  };

  [[nodiscard]] Zones picked(Zones zones) const {
    if (pick_ == Pick::all || zones.empty()) return zones;
    return {pick_ == Pick::first ? zones.front() : zones.back()};
  }

  [[nodiscard]] Zones common(const Zones& a, const Zones& b) const {
    Zones both;
    for (const Zone& zone : a) {
      for (Zone& part : join({zone.doubled()}, b, zone.size(), Precision::exact, budget_))
        unite(both, std::move(part), Precision::exact, budget_);
    }
    return both;
  }

  [[nodiscard]] bool covers_all(const SetsByPlace& wide, const SetsByPlace& narrow) const {
    return std::ranges::all_of(narrow,
                               [&](const auto& own) { return covers(wide.at(own.first), own.second, budget_); });
  }

  Zones safe_at(std::size_t place, Round* round) {
    // The recursion follows the nodes of a body, and must not outgrow the stack.
    constexpr std::size_t kDeepest = 500;
    const Vertex node = steps_.place(place).node;
    if (round == nullptr) return picked(beyond_(place));
    if (!round->fold->contains(node)) return safe_at(place, round->outer);
    if (const auto known = round->known.find(place); known != round->known.end()) return known->second;
    if (steps_.place(place).slots.empty() && !beyond_(place).empty()) return {Zone()};
    if (++depth_ > kDeepest) throw GaveUp();
    Zones zones = graph_.fold_begun_by(node) != nullptr
                      ? before_fold(place, round)
                      : before_steps(place, round, [](Vertex /*next*/) { return true; });
    --depth_;
    return round->known[place] = std::move(zones);
  }

  Zones before_steps(std::size_t place, Round* round, const std::function<bool(Vertex)>& counts) {
    Zones zones{Zone(steps_.place(place).slots.size())};
    for (const Step* step : steps_.leaving(place)) {
      if (!counts(steps_.place(step->to).node)) continue;
      if (!relations_.contains(step)) relations_[step] = picked(steps_.relation_of(*step));
      const Zones after = safe_at(step->to, round);
      zones = common(zones, join(relations_[step], after, step->outputs.size(), Precision::exact, budget_));
    }
    return zones;
  }

  Zones before_fold(std::size_t gate, Round* outer) {
    const Fold& fold = *graph_.fold_begun_by(steps_.place(gate).node);
    SetsByPlace leaving;
    for (const std::size_t tail : steps_.places_at(fold.tail))
      leaving[tail] = before_steps(tail, outer, [&](Vertex next) { return !fold.contains(next); });
    SetsByPlace sets = before_rounds({&fold, leaving, outer}, fold.most - fold.least, &leaving);
    Round first{&fold, before_rounds({&fold, std::move(sets), outer}, fold.least - 1, nullptr), outer};
    return before_steps(gate, &first, [](Vertex /*next*/) { return true; });
  }

  // With `leaving`, the loop may also be left instead.
  SetsByPlace before_round(Round round, const SetsByPlace* leaving) {
    SetsByPlace sets;
    for (const std::size_t tail : steps_.places_at(round.fold->tail)) {
      sets[tail] = before_steps(tail, &round, [&](Vertex next) { return round.fold->contains(next); });
      if (leaving != nullptr) sets[tail] = common(sets[tail], leaving->at(tail));
    }
    return sets;
  }

  SetsByPlace before_rounds(Round round, std::uint64_t left, const SetsByPlace* leaving) {
    constexpr std::uint32_t kMostPasses = 100;
    for (std::uint32_t pass = 0; left > 0; ++pass) {
      SetsByPlace sets = before_round(round, leaving);
      // Sets that have grown in one round do not shrink in a later one.
      if (covers_all(sets, round.known) && (pass == kMostPasses || covers_all(round.known, sets))) return sets;
      if (pass == kMostPasses) {
        for (auto& [tail, zones] : sets) zones.clear();
        return sets;
      }
      left -= pick_ == Pick::all ? 1 : leap(round, sets, left, leaving);
      round.known = std::move(sets);
    }
    return std::move(round.known);
  }

  // `sets` are one round before those of `round`. They are moved further back, and the rounds in all are returned.
  std::uint64_t leap(const Round& round, SetsByPlace& sets, std::uint64_t most, const SetsByPlace* leaving) {
    const auto reached = [&](std::uint64_t times) -> std::optional<SetsByPlace> {
      std::optional<SetsByPlace> last = extrapolated(round.known, sets, times, budget_);
      const std::optional<SetsByPlace> next = extrapolated(round.known, sets, times - 1, budget_);
      if (!last || !next || !covers_all(before_round({round.fold, *next, round.outer}, leaving), *last))
        return std::nullopt;
      return last;
    };
    if (most <= 2 || !reached(2)) return 1;
    for (std::uint64_t times = most; times > 1; times /= 2) {
      if (std::optional<SetsByPlace> last = reached(times)) {
        sets = std::move(*last);
        return times;
      }
    }
    return 1;
  }

  const Steps& steps_;
  const FlatGraph& graph_;
  const std::function<Zones(std::size_t)>& beyond_;
  Pick pick_;
  Budget& budget_;
  std::map<const Step*, Zones> relations_;
  std::size_t depth_ = 0;
};

}  // namespace

bool is_safe_at_gate(const Steps& steps, std::size_t gate, const Zones& zones,
                     const std::function<Zones(std::size_t)>& safe_at, Budget& budget) {
  Zones safe;
  for (const Rounds::Pick pick : {Rounds::Pick::first, Rounds::Pick::last, Rounds::Pick::all}) {
    for (Zone& zone : Rounds(steps, safe_at, pick, budget).at_gate(gate))
      unite(safe, std::move(zone), Precision::exact, budget);
    if (covers(safe, zones, budget)) return true;
  }
  return false;
}

}  // namespace taut::msg::checking
