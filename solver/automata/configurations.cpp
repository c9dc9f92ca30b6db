#include "automata/configurations.h"

namespace taut::automata {

Configurations::Configurations(const Tables& tables, Options options, unsigned workers)
    : tables_(tables), options_(options), locals_(workers) {}

LocalTime& Configurations::local(unsigned slot) const {
  if (!locals_[slot]) locals_[slot] = std::make_unique<LocalTime>(tables_);
  return *locals_[slot];
}

std::pair<std::unique_ptr<Configurations::Search>, explore::StateId> Configurations::search(const Tables& tables,
                                                                                            Options options,
                                                                                            Control& control) {
  auto search = std::make_unique<Search>(Configurations(tables, options, control.workers().size()), control);
  LocalTime& own = search->space().local(0);
  for (const Values& initial : tables.initial_states()) {
    if (!own.start(initial)) continue;
    const Interval dates = own.synchronise();
    if (!dates.empty())
      search->seed(own.hash_of_next(), {initial, {}, dates, own.widened(), std::make_shared<dbm::Zone>(own.zone)});
  }
  const explore::StateId goal = search->run({.depth = UINT32_MAX});
  return {std::move(search), goal};
}

void Configurations::expand(const Search& search, explore::StateId id,
                            std::vector<explore::Symbolic<Value>>& successors, unsigned slot) const {
  const Value& from = search[id].value;
  LocalTime& own = local(slot);
  // Dates are not extrapolated. This keeps their sums within a word.
  limit("configuration-events").check(search[id].depth);
  const std::shared_ptr<const dbm::Zone> zone = options_.keeps_dates ? from.zone : take_zone(search, id, own);
  const auto fault = own.for_each(from.state, *zone, [&](const Transition& transition) {
    const Interval dates = own.synchronise();
    if (options_.records) from.extensions.push_back({transition, dates});
    if (dates.empty()) return;
    Value value{own.next(), transition, dates, own.widened(),
                options_.keeps_dates ? std::make_shared<dbm::Zone>(own.zone) : zone};
    successors.push_back({std::move(value), own.hash_of_next(), search[id].depth + tables_.progress(transition), id});
  });
  if (!fault) return;
  const std::scoped_lock lock(shared_->mutex);
  keep_first(shared_->fault, *fault);
}

dbm::Zone zone_at(const Moves& moves, std::span<const std::int64_t> cells) {
  WideZone lanes;
  lanes.load(moves.active.clocks.size(), cells.data());
  dbm::Zone zone = zone_of(lanes);
  const bool remains = moves.meet_invariant(zone);
  TAUT_ASSERT(remains);
  return zone;
}

}  // namespace taut::automata
