#include "msg/timed/periods.h"

#include "msg/timed/counting.h"
#include "msg/timed/tightening.h"

namespace taut::msg {
namespace {

using Location = Automaton::Location;

// The zones while one span is open.
class OpenZones {
 public:
  OpenZones(const Runs& runs, WrittenId written, bool is_certain, Control& control)
      : automaton_(runs.automaton()),
        shape_(automaton_.shape()),
        past_(is_certain ? runs.past().certain : runs.past().possible),
        future_(is_certain ? runs.future().certain : runs.future().possible),
        written_(written),
        is_certain_(is_certain),
        control_(control) {
    for (explore::Digraph::ArcIndex arc = 0; arc < shape_.arcs().size(); ++arc) {
      const auto [from, to] = shape_.arcs()[arc];
      if (shape_.component(from) == shape_.component(to))
        add_busy(automaton_.move(arc), automaton_.slots(from), busy_[shape_.component(to)]);
    }
  }

  // Nothing if they are too many, or the set is used in another way.
  std::optional<PeriodicSet> values() && {
    constexpr std::size_t kMostZones = 2'000;
    states_.emplace_back();
    for (explore::Digraph::ArcIndex arc = 0; arc < shape_.arcs().size(); ++arc) {
      const auto [from, to] = shape_.arcs()[arc];
      const std::optional<PointId> start = start_at(from);
      const auto is_from_start = [&](const tcsp::Use& use) { return use.pair.from == start && use.pair.to != start; };
      if (!std::ranges::all_of(automaton_.move(arc).timing.problem.required, is_from_start)) return std::nullopt;
      if (start_at(to) && !hands_on(arc)) follow(0, arc, past_[from]);
    }
    for (std::size_t id = 1; id < states_.size(); ++id) {
      if (states_.size() > kMostZones) return std::nullopt;
      const auto [location, zone] = *states_[id].place;
      for (const explore::Digraph::ArcIndex arc : shape_.leaving(location)) {
        const dbm::Federation zones(zone);
        states_[id].values =
            states_[id].values | watched_values(automaton_.move(arc), zones, future_[shape_.arcs()[arc].to], control_);
        if (hands_on(arc)) follow(id, arc, zones);
      }
    }
    return sum_up();
  }

 private:
  using Place = std::pair<Location, dbm::Zone>;
  // The first stands for all that comes before the span opens.
  struct State {
    const Place* place = nullptr;
    std::vector<std::pair<Ticks, std::size_t>> next{};  // with the weights
    IntervalSet values{};
  };

  [[nodiscard]] std::optional<PointId> start_at(Location location) const {
    const Slots& slots = automaton_.slots(location);
    const std::vector<msc::Link>& links = automaton_.graph().specification().declarations().links;
    const auto start = std::ranges::find_if(slots, [&](msc::Slot slot) {
      return slot.kind == msc::Slot::Kind::link ? links[slot.id].written == written_
                                                : slot.kind == msc::Slot::Kind::span && slot.id == written_;
    });
    return start == slots.end() ? std::nullopt : std::optional(PointId(start - slots.begin()));
  }

  [[nodiscard]] bool hands_on(explore::Digraph::ArcIndex arc) const {
    const std::optional<PointId> after = start_at(shape_.arcs()[arc].to);
    return after && automaton_.move(arc).held[*after] == start_at(shape_.arcs()[arc].from);
  }

  void follow(std::size_t source, explore::Digraph::ArcIndex arc, const dbm::Federation& zones) {
    const Location to = shape_.arcs()[arc].to;
    for (dbm::Zone zone : automaton_.move(arc).relation.image(zones, control_)) {
      const Ticks weight = shape_.is_back(arc) ? catch_up(to, zone) : 0;
      const auto [known, is_new] = numbers_.try_emplace({to, std::move(zone)}, states_.size());
      if (is_new) states_.push_back({&known->first});
      states_[source].next.emplace_back(weight, known->second);
    }
  }

  // Moves the start as near to the slots that the loop uses as it can come, and returns by how much.
  Ticks catch_up(Location location, dbm::Zone& zone) {
    const Slots& slots = automaton_.slots(location);
    const PointId start = start_at(location).value();
    std::vector<bool> moves(slots.size());
    std::optional<Ticks> soonest_busy;
    Ticks latest_resting = 0;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      const bool rests = slots[slot].is_passive() && !busy_[shape_.component(location)].contains(slots[slot]);
      moves[slot] = slot == start || rests;
      if (rests && !is_certain_) zone.forget(slot);
      const Cut since = zone.bound(slot, start).mirror();
      if (slot == start || !since.finite()) continue;
      if (rests) latest_resting = std::max(latest_resting, since.value());
      if (!rests) soonest_busy = std::min(soonest_busy.value_or(since.value()), since.value());
    }
    const Ticks weight = std::max<Ticks>(0, soonest_busy.value_or(0) - latest_resting);
    zone.shift(moves, weight);
    return weight;
  }

  // Visits the states by the weights of their paths. All that follows depends on the visits that are then waiting, so
  // it repeats once they do.
  std::optional<PeriodicSet> sum_up() {
    constexpr std::size_t kMostWork = 2'000'000;
    using Visits = std::set<std::pair<Ticks, std::size_t>>;
    std::map<Visits, std::size_t> seen;
    std::vector<std::pair<Ticks, IntervalSet>> found;  // by turn, the weight and its values
    Ticks weight = 0;
    std::size_t work = 0;
    Visits waiting{{0, 0}};
    for (; !waiting.empty() && seen.try_emplace(waiting, found.size()).second; work += waiting.size()) {
      control_.check();
      if (work > kMostWork || weight > kMaxTicks / 8) return std::nullopt;
      IntervalSet values;
      std::set<std::size_t> visited;
      for (; !waiting.empty() && waiting.begin()->first == 0; ++work) {
        const std::size_t id = waiting.extract(waiting.begin()).value().second;
        if (!visited.insert(id).second) continue;
        values = values | states_[id].values;
        waiting.insert(states_[id].next.begin(), states_[id].next.end());
      }
      found.emplace_back(weight, moved(values, weight));
      const Ticks step = waiting.empty() ? 0 : waiting.begin()->first;
      for (const auto& [later, id] : std::exchange(waiting, {})) waiting.emplace(later - step, id);
      weight += step;
    }
    const auto values_in = [](std::span<const std::pair<Ticks, IntervalSet>> turns) {
      std::vector<Interval> pieces;
      for (const auto& turn : turns) std::ranges::copy(turn.second.pieces(), std::back_inserter(pieces));
      return IntervalSet(std::move(pieces));
    };
    if (waiting.empty()) return PeriodicSet{values_in(found)};
    const std::size_t first = seen.at(waiting);
    return PeriodicSet{values_in(std::span(found).first(first)),
                       {{values_in(std::span(found).subspan(first)), weight - found[first].first}}};
  }

  const Automaton& automaton_;
  const explore::Digraph& shape_;
  const std::vector<dbm::Federation>& past_;
  const std::vector<dbm::Federation>& future_;
  WrittenId written_;
  bool is_certain_;
  Control& control_;
  std::map<std::uint32_t, std::set<msc::Slot>> busy_;  // by component
  std::map<Place, std::size_t> numbers_;
  std::deque<State> states_;
};

// Whether every timing meets the set, by the order of its events.
bool demands_nothing(WrittenId written, const Specification& specification) {
  return specification.bounds().sets[written].covers(Interval::at_least(0)) &&
         std::ranges::any_of(specification.declarations().links, [&](const msc::Link& link) {
           return link.written == written && link.kind == msc::Link::Kind::constraint;
         });
}

// Then leaving the set out changes only its own values.
bool is_used_once(const Automaton& automaton) {
  std::vector<Location> ends;
  for (explore::Digraph::ArcIndex arc = 0; arc < automaton.shape().arcs().size(); ++arc) {
    if (!automaton.move(arc).timing.problem.required.empty()) ends.push_back(automaton.move(arc).node);
  }
  return !ends.empty() && std::ranges::count(ends, ends.front()) == std::ssize(ends) &&
         !automaton.graph().shape().on_cycle(ends.front());
}

}  // namespace

std::optional<std::vector<PeriodicSet>> periodic_values(const FlatGraph& graph, std::span<const WrittenId> sets,
                                                        explore::Effort effort, Control& control) {
  const Specification& specification = graph.specification();
  std::vector<PeriodicSet> all;
  for (const WrittenId written : sets) {
    msc::Rules rules = specification.rules();
    rules.ignored.resize(rules.bounds.sets.size());
    rules.watched.resize(rules.bounds.sets.size());
    for (const WrittenId other : sets) rules.ignored[other] = demands_nothing(other, specification);
    rules.ignored[written] = rules.watched[written] = true;
    const Automaton automaton(graph, rules, {}, true, control);
    if (!demands_nothing(written, specification) && !is_used_once(automaton)) return std::nullopt;
    const Runs runs(automaton, Reachable::Shortcut::limit, effort, control);
    const auto values = [&](bool is_certain) {
      const std::optional<PeriodicSet> found = OpenZones(runs, written, is_certain, control).values();
      return found ? found->simplest_within(rules.bounds.sets[written]) : std::nullopt;
    };
    std::optional<PeriodicSet> certain = values(true);
    if (!certain || certain != values(false)) return std::nullopt;
    all.push_back(std::move(*certain));
  }
  return all;
}

}  // namespace taut::msg
