#include "automata/prefix.h"

#include <set>

#include "automata/configurations.h"
#include "automata/groups.h"
#include "base/assert.h"
#include "tcsp/solve.h"

namespace taut::automata {
namespace {

using Indices = std::vector<std::uint32_t>;

// Adds the configurations of one group.
class PrefixBuilder {
 public:
  PrefixBuilder(Prefix& prefix, const Tables& tables)
      : prefix_(prefix), tables_(tables), stepper_(tables), owners_(owners_in(tables.system)) {}

  void add(const Configurations::Search& search) {
    std::vector<Indices> cuts(search.size());
    for (std::size_t index = 0; index < search.size(); ++index) {
      const auto& state = search[explore::StateId(index)];
      if (state.parent.valid()) {
        cuts[index] = cuts[state.parent];
        prefix_.events[extend(cuts[index], search[state.parent].value.state, state.value.last)].is_cutoff = false;
      } else {
        for (const std::uint32_t process : tables_.members)
          cuts[index].push_back(initial_place(process, state.value.state));
      }
      add_cut(cuts[index], state.value.dates);
      for (const auto& [transition, dates] : state.value.extensions) {
        Indices cut = cuts[index];
        prefix_.events[extend(cut, state.value.state, transition)].fires |= !dates.empty();
        if (dates.empty()) add_cut(cut, dates);
      }
    }
  }

 private:
  // By clock: the event at which it had a value.
  using Origins = std::map<std::uint32_t, std::pair<std::uint32_t, Ticks>>;

  void add_cut(const Indices& cut, Interval dates) {
    if (known_cuts_.insert(cut).second) prefix_.cuts.push_back({cut, dates});
  }

  static void add_constraint(std::vector<Prefix::Constraint>& constraints, const ClockBound& bound, Origins origins) {
    const auto [since, value] = origins[bound.clock];
    const Interval allowed = Interval::up_to(bound.bound + DifferenceBound::above(bound.is_upper ? -value : value));
    constraints.push_back({since, bound.is_upper ? allowed : allowed.negated()});
  }

  std::uint32_t add_place(std::uint32_t process, const Values& state, std::uint32_t producer, Origins origins) {
    Prefix::Place place{process, static_cast<std::uint32_t>(state[process]), producer};
    stepper_.enter(state, std::array{process});
    for (const ClockBound& bound : stepper_.invariant) {
      if (bound.is_upper || producer != 0)
        add_constraint(bound.is_upper ? place.invariant : prefix_.events[producer].guard, bound, origins);
    }
    for (std::uint32_t array = 0; array < owners_.integers.size(); ++array) {
      if (owners_.integers[array] != process) continue;
      const Variable& variable = tables_.system.integers[array];
      const auto values = std::span(state).subspan(tables_.system.processes.size() + variable.first, variable.size);
      place.integers.push_back({array, {values.begin(), values.end()}});
    }
    const auto id = static_cast<std::uint32_t>(prefix_.places.size());
    prefix_.places.push_back(std::move(place));
    prefix_.events[producer].produced.push_back(id);
    origins_[id] = std::move(origins);
    return id;
  }

  std::uint32_t initial_place(std::uint32_t process, const Values& state) {
    const auto [known, is_new] = initial_.try_emplace({process, state[process]});
    return is_new ? known->second = add_place(process, state, 0, {}) : known->second;
  }

  // Moves the cut over the event, and returns that.
  std::uint32_t extend(Indices& cut, const Values& state, const Transition& transition) {
    const auto place_of = [&](std::uint32_t process) -> std::uint32_t& {
      return cut[std::ranges::lower_bound(tables_.members, process) - tables_.members.begin()];
    };
    Indices consumed;
    for (const std::uint32_t edge : transition) consumed.push_back(place_of(tables_.system.edges[edge].process));
    const auto [known, is_new] = known_events_.try_emplace({transition, consumed}, prefix_.events.size());
    const std::uint32_t id = known->second;
    if (is_new) {
      prefix_.events.push_back({transition, consumed});
      const bool is_enabled = stepper_.is_enabled(state, transition);
      TAUT_ASSERT(is_enabled);
      for (const ClockBound& bound : stepper_.guard)
        add_constraint(prefix_.events[id].guard, bound, origins_[place_of(bound.process)]);
      for (std::size_t index = 0; const std::uint32_t edge : transition) {
        stepper_.fire(state, {edge});
        Origins& before = origins_[consumed[index++]];
        Origins after = before;
        for (const auto& [clock, source, offset] : stepper_.resets)
          after[clock] = source == Reset::kFromZero ? std::pair(id, offset)
                                                    : std::pair(before[source].first, before[source].second + offset);
        add_place(tables_.system.edges[edge].process, Values(stepper_.next), id, std::move(after));
      }
    }
    for (const std::uint32_t place : prefix_.events[id].produced) place_of(prefix_.places[place].process) = place;
    return id;
  }

  Prefix& prefix_;
  const Tables& tables_;
  Stepper stepper_;
  Owners owners_;
  std::map<std::uint32_t, Origins> origins_;  // by place
  std::map<std::pair<std::uint32_t, std::int32_t>, std::uint32_t> initial_;
  std::map<std::pair<Transition, Indices>, std::uint32_t> known_events_;
  std::set<Indices> known_cuts_;
};

}  // namespace

Prefix::Prefix(const System& system, Control& control) : events{{.fires = true, .is_cutoff = false}} {
  TAUT_ASSERT(!obstacle_to_unfolding(system));
  const StaticLimits limits(system);
  const Grouping grouping = group_processes(system, limits);
  groups = grouping.groups.size();
  for (const Indices& members : grouping.groups) {
    const Tables tables(system, limits, control.budget(), members);
    const auto search = Configurations::search(tables, {grouping.keeps_dates, true}, control).first;
    if (const auto& fault = search->space().fault()) throw ReachedStepError(*fault);
    PrefixBuilder(*this, tables).add(*search);
  }
}

Indices Prefix::past_of(Indices later) const {
  std::set<std::uint32_t> past;
  while (!later.empty()) {
    const std::uint32_t event = places[later.back()].producer;
    later.pop_back();
    if (event != 0 && past.insert(event).second) std::ranges::copy(events[event].consumed, std::back_inserter(later));
  }
  return {past.begin(), past.end()};
}

Interval Prefix::dates_of(const Indices& held, std::span<const Constraint> guard, Control& control) const {
  const Indices past = past_of(held);
  const auto point = [&](std::uint32_t event) { return PointId(std::ranges::upper_bound(past, event) - past.begin()); };
  Network network(past.size() + 2);
  const auto demand = [&](const Indices& left, std::span<const Constraint> more, PointId date) {
    for (const auto& [since, values] : more) network.add({point(since), date}, values);
    for (const std::uint32_t place : left) {
      network.add_order(point(places[place].producer), date);
      for (const auto& [since, values] : places[place].invariant) network.add({point(since), date}, values);
    }
  };
  for (const std::uint32_t event : past) demand(events[event].consumed, events[event].guard, point(event));
  demand(held, guard, PointId(past.size() + 1));
  tcsp::Targets targets;
  targets.add({PointId(0), PointId(past.size() + 1)}, IntervalSet::everything());
  return tcsp::tighten(network, targets, control) ? targets.values.front().hull() : Interval{kZero, kZero};
}

void Prefix::find_representatives(Control& control) {
  std::vector<std::vector<const SymbolicCut*>> holding(places.size());
  for (const SymbolicCut& cut : cuts) {
    for (const std::uint32_t place : cut.dates.empty() ? Indices() : cut.places) holding[place].push_back(&cut);
  }
  const auto holds_all = [](const Indices& cut, const Indices& some) {
    return std::ranges::all_of(some, [&](std::uint32_t place) { return std::ranges::count(cut, place) > 0; });
  };
  control.workers().for_each(events.size() - 1, [&](std::size_t index) {
    Event& event = events[index + 1];
    std::vector<const SymbolicCut*> enabling;
    IntervalSet enabled;
    for (const SymbolicCut* cut : holding[event.consumed.front()]) {
      if (holds_all(cut->places, event.consumed)) enabled.add(enabling.emplace_back(cut)->dates);
    }
    const auto with_own = [&](Indices read) {
      read.insert(read.end(), event.consumed.begin(), event.consumed.end());
      return read;
    };
    const auto is_safe = [&](const Indices& read) { return enabled.covers(dates_of(with_own(read), {}, control)); };
    for (const SymbolicCut* cut : enabling) {
      control.check();
      if (std::ranges::any_of(event.representatives,
                              [&](const Representative& known) { return holds_all(cut->places, known.read); }))
        continue;
      Indices read = event.representatives.empty() && is_safe({}) ? Indices() : cut->places;
      std::erase_if(read, [&](std::uint32_t place) { return std::ranges::count(event.consumed, place) > 0; });
      for (const std::uint32_t place : Indices(read)) {
        Indices fewer = read;
        std::erase(fewer, place);
        if (is_safe(fewer)) read = std::move(fewer);
      }
      event.representatives.push_back({read, dates_of(with_own(read), event.guard, control)});
    }
  });
}

}  // namespace taut::automata
