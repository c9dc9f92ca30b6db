#include "automata/watched_configurations.h"

namespace taut::automata {
namespace {

bool may_rest(const WatchedConfigurations::Value& value, Conditions& conditions) {
  return conditions.may_end_at(value.state) && !conditions.ending({}, zone_at(conditions.moves, value.clocks)).empty();
}

}  // namespace

WatchedConfigurations::Hand& WatchedConfigurations::hand(unsigned slot) const {
  if (!hands_[slot]) hands_[slot] = std::make_unique<Hand>(LocalTime(tables_, &sight_), Conditions(tables_));
  return *hands_[slot];
}

std::unique_ptr<WatchedConfigurations::Search> WatchedConfigurations::start(const Watcher& watcher, const Sight& sight,
                                                                            const Tables& tables, Control& control) {
  auto search =
      std::make_unique<Search>(WatchedConfigurations(watcher, sight, tables, control.workers().size()), control);
  LocalTime& local = search->space().hand(0).local;
  for (const Values& initial : tables.initial_states()) {
    if (!local.start(initial) || local.synchronise().empty()) continue;
    search->seed(local.hash_of_next(), {.state = initial,
                                        .memory = watcher.first_memory,
                                        .clocks = local.widened(),
                                        .zone = std::make_shared<dbm::Zone>(local.zone),
                                        .arrival = &search->space().shared_->starts.emplace_back()});
  }
  return search;
}

void WatchedConfigurations::expand(const Search& search, explore::StateId id,
                                   std::vector<explore::Symbolic<Value>>& successors, unsigned slot) const {
  const Value& from = search[id].value;
  // Dates are not extrapolated. This keeps their sums within a word.
  limit("configuration-events").check(search[id].depth);
  LocalTime& local = hand(slot).local;
  Conditions& conditions = hand(slot).conditions;
  const std::shared_ptr<const dbm::Zone> zone = from.rests ? nullptr : take_zone(search, id, local);
  const std::vector<ZoneGraph::Branch> branches = watcher_.branches(from.state, from.memory, conditions);
  if (branches.empty()) return;
  const auto add = [&](Value value, std::uint32_t location, std::uint32_t progress, ClockUse use) {
    const std::optional<std::uint32_t> mark = value.rests ? std::nullopt : std::optional(mark_of(value.last));
    for (const ZoneGraph::Branch& branch : branches) {
      value.memory = branch.next;
      from.departures.push_back({{.mark = mark, .postponed = branch.postponed, .use = use}});
      successors.push_back({value, location, search[id].depth + progress, id});
    }
  };
  if (from.rests || may_rest(from, conditions)) add({.state = from.state, .rests = true}, search[id].location, 0, {});
  if (!from.rests) {
    conditions.moves.stand_at(from.state);
    const auto fault = local.for_each(from.state, *zone, [&](const Transition& transition) {
      if (local.synchronise().empty()) return;
      ClockUse use;
      use.add(conditions.moves.invariant);
      use.add(local.stepper.guard);
      use.add(local.stepper.resets);
      add({.state = local.next(), .last = transition, .clocks = local.widened(), .zone = zone}, local.hash_of_next(),
          tables_.progress(transition), use);
    });
    if (fault) {
      const std::scoped_lock lock(shared_->mutex);
      keep_first(shared_->fault, *fault);
    }
  }
  from.departures.shrink_to_fit();
  for (std::size_t index = 0; index < successors.size(); ++index)
    successors[index].value.arrival = &from.departures[index];
}

Cycles WatchedConfigurations::cycles_of(const Search& search, Control& control) {
  for (std::uint32_t index = 0; index < search.size(); ++index)
    search[explore::StateId(index)].value.arrival->arc.to = index;
  std::vector<CycleArc> arcs;
  for (std::uint32_t index = 0; index < search.size(); ++index) {
    if (search[explore::StateId(index)].covered) continue;
    for (const Arrival& departure : search[explore::StateId(index)].value.departures) {
      const Arrival* kept = &departure;
      while (kept->replacement != nullptr) kept = kept->replacement;
      arcs.push_back({index, kept->arc.to, departure.arc.mark, departure.arc.postponed, departure.arc.use});
    }
  }
  return {std::move(arcs), search.size(), control};
}

}  // namespace taut::automata
