#include "automata/configurations.h"

#include "automata/groups.h"

namespace taut::automata {

struct Configurations::Scratch {
  explicit Scratch(const Tables& tables) : stepper(tables), active(tables) {}

  Stepper stepper;
  ActiveClocks active;
  ClockZone<std::int64_t> clocks;
  std::vector<Cut> to_now;
  std::vector<Cut> from_now;
};

Configurations::Configurations(const Tables& tables, Options options)
    : tables_(tables),
      options_(options),
      dates_(tables.system.processes.size()),
      shared_(new Shared{{}, StateSet(tables.width())}) {
  for (const std::uint32_t process : tables.members) dates_[process] = PointId(points_++);
  const std::vector<std::uint32_t> owners = owners_in(tables.system).clocks;
  for (std::size_t array = 0; array < owners.size(); ++array) {
    const bool is_ours = owners[array] != kNobody && dates_[owners[array]].valid();
    for (std::uint32_t count = 0; count < tables.system.clocks[array].size; ++count)
      origins_.push_back(is_ours ? PointId(points_++) : PointId());
  }
}

std::pair<std::unique_ptr<Configurations::Search>, StateId> Configurations::search(const Tables& tables,
                                                                                   Options options, Control& control) {
  auto search = std::make_unique<Search>(Configurations(tables, options), control);
  const Configurations& space = search->space();
  Scratch scratch(tables);
  for (const Values& initial : tables.initial_states()) {
    scratch.stepper.next = initial;
    std::optional<Value> value =
        space.arrive(Zone(1).project(std::vector(space.points_, PointId(0))), tables.members, scratch);
    if (value && !value->dates.empty()) search->seed(space.number_of(initial), std::move(*value));
  }
  const StateId goal = search->run({.laps = UINT32_MAX});
  return {std::move(search), goal};
}

Path Configurations::path_to(const Search& search, StateId id) {
  Path path;
  for (; search[id].parent.valid(); id = search[id].parent) path.transitions.push_back(search[id].value.last);
  path.initial = search[id].value.state;
  std::ranges::reverse(path.transitions);
  return path;
}

std::uint32_t Configurations::number_of(const Values& state) const {
  std::vector<StateWord> packed(tables_.width());
  tables_.pack(state, packed.data());
  const std::scoped_lock lock(shared_->mutex);
  return shared_->states.insert(packed.data()).first;
}

bool Configurations::restrict(Zone& zone, const std::vector<ClockBound>& bounds) const {
  return std::ranges::all_of(bounds, [&](const ClockBound& bound) {
    const Pair value{origins_[bound.clock], dates_[bound.process]};
    const Pair pair = bound.is_upper ? value : value.reversed();
    return zone.tighten({pair.from, pair.to, bound.bound});
  });
}

std::optional<Zone> Configurations::begin(const Value& from, const Transition& transition, Stepper& stepper) const {
  if (!stepper.is_enabled(from.state, transition)) return std::nullopt;
  Zone zone = from.zone;
  const PointId now = dates_[tables_.system.edges[transition.front()].process];
  for (const std::uint32_t edge : std::span(transition).subspan(1)) {
    const PointId own = dates_[tables_.system.edges[edge].process];
    if (!zone.tighten({now, own, kZero}) || !zone.tighten({own, now, kZero})) return std::nullopt;
  }
  return restrict(zone, stepper.guard) ? std::optional(std::move(zone)) : std::nullopt;
}

void Configurations::reset(Zone& zone, PointId now, const std::vector<Reset>& resets) const {
  const auto copy = [&](const Reset& change, PointId source) {
    const PointId origin = origins_[change.clock];
    for (std::size_t point = 0; point < points_; ++point) {
      if (point == origin) continue;
      zone.set(origin, point, zone.bound(source, point) + Cut::above(change.offset));
      zone.set(point, origin, zone.bound(point, source) + Cut::above(-change.offset));
    }
  };
  // Copies read the clocks as they were before the step.
  if (std::ranges::any_of(resets, [](const Reset& change) { return change.source != Reset::kFromZero; })) {
    std::vector<PointId> sources;
    for (std::size_t point = 0; point < points_; ++point) sources.emplace_back(point);
    for (const Reset& change : resets)
      sources[origins_[change.clock]] = change.source == Reset::kFromZero ? now : origins_[change.source];
    zone = zone.project(sources);
    for (const Reset& change : resets) copy(change, origins_[change.clock]);
    return;
  }
  for (const Reset& change : resets) copy(change, now);
}

bool Configurations::can_meet(const Zone& zone) const {
  const std::size_t last = tables_.members.size();
  for (std::size_t from = 1; from <= last; ++from) {
    for (std::size_t to = 1; to <= last; ++to) {
      if (zone.bound(from, to) < kZero) return false;
    }
  }
  return true;
}

// Making all dates one point, now, adds only the paths through it.
void Configurations::meet(Value& value, Scratch& scratch) const {
  const Zone& zone = value.zone;
  ActiveClocks& active = scratch.active;
  active.find(value.state);
  const std::size_t size = active.clocks.size();
  const auto point = [&](std::size_t place) { return place == size ? PointId(0) : origins_[active.clocks[place]]; };
  scratch.to_now.assign(size + 1, Cut::infinity());
  scratch.from_now.assign(size + 1, Cut::infinity());
  for (std::size_t place = 1; place <= size; ++place) {
    for (std::size_t date = 1; date <= tables_.members.size(); ++date) {
      scratch.to_now[place] = std::min(scratch.to_now[place], zone.bound(point(place), date));
      scratch.from_now[place] = std::min(scratch.from_now[place], zone.bound(date, point(place)));
    }
  }
  value.dates = {scratch.from_now[size].mirror(), scratch.to_now[size]};
  scratch.to_now[0] = scratch.from_now[0] = kZero;
  scratch.clocks.resize(size);
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      Cut bound = scratch.to_now[row] + scratch.from_now[column];
      if (row > 0 && column > 0) bound = std::min(bound, zone.bound(point(row), point(column)));
      scratch.clocks.at(row, column) =
          bound.finite() ? (2 * bound.value()) + (bound.is_above() ? 1 : 0) : ClockZone<std::int64_t>::kNone;
    }
  }
  scratch.clocks.extrapolate(active.limits);
  value.clocks.assign(scratch.clocks.cells().begin(), scratch.clocks.cells().end());
}

std::optional<Configurations::Value> Configurations::arrive(Zone zone, std::span<const std::uint32_t> processes,
                                                            Scratch& scratch) const {
  Stepper& stepper = scratch.stepper;
  if (!stepper.enter(stepper.next, processes)) return std::nullopt;
  const auto floors = std::ranges::partition(stepper.invariant, &ClockBound::is_upper);
  if (!restrict(zone, {floors.begin(), floors.end()})) return std::nullopt;
  for (const std::uint32_t process : processes) {
    for (std::size_t point = 0; point < points_; ++point)
      zone.set(point, dates_[process], point == dates_[process] ? kZero : Cut::infinity());
  }
  if (!restrict(zone, stepper.invariant)) return std::nullopt;
  Value value{stepper.next, {}, {kZero, kZero}, {}, std::move(zone)};
  if (can_meet(value.zone)) meet(value, scratch);
  return value;
}

void Configurations::expand(const Search& search, StateId id, std::vector<Symbolic<Value>>& successors) const {
  constexpr std::uint32_t kMostProgress = 1'000'000;
  const Value& from = search[id].value;
  if (search[id].lap > kMostProgress) throw Undecided("a configuration has more than a million events");
  Scratch scratch(tables_);
  Stepper& stepper = scratch.stepper;
  std::vector<std::uint32_t> moving;
  stepper.for_each_transition(from.state, [&](const Transition& transition) {
    bool is_possible = true;
    try {
      std::optional<Zone> zone = begin(from, transition, stepper);
      if (!zone) return;
      is_possible = can_meet(*zone);
      moving.clear();
      for (const std::uint32_t edge : transition) moving.push_back(tables_.system.edges[edge].process);
      stepper.fire(from.state, transition);
      reset(*zone, dates_[moving.front()], stepper.resets);
      std::optional<Value> value = arrive(std::move(*zone), moving, scratch);
      if (!value) return;
      if (options_.records) from.extensions.push_back({transition, value->dates});
      if (value->dates.empty()) return;
      value->last = transition;
      const std::uint32_t number = number_of(value->state);
      successors.push_back({std::move(*value), number, search[id].lap + tables_.progress(transition), id});
    } catch (const StepError& error) {
      const std::scoped_lock lock(shared_->mutex);
      if (is_possible && (!shared_->error || error.position < shared_->error->position)) shared_->error = error;
    }
  });
  if (!options_.keeps_dates) from.zone = Zone();
}

}  // namespace taut::automata
