#include "automata/local_time.h"

#include "automata/groups.h"
#include "base/assert.h"

namespace taut::automata {

LocalTime::LocalTime(const Tables& tables, const Sight* sight)
    : stepper(tables),
      tables_(tables),
      sight_(sight),
      dates_(tables.system.processes.size()),
      lister_(tables),
      active_(tables),
      packed_(tables.width()) {
  for (const std::uint32_t process : tables.members) dates_[process] = PointId(++last_date_);
  if (sight != nullptr) ++last_date_;
  points_ = last_date_ + 1;
  const std::vector<std::uint32_t> owners = owners_in(tables.system).clocks;
  for (std::size_t array = 0; array < owners.size(); ++array) {
    const bool is_ours = owners[array] != kNobody && dates_[owners[array]].valid();
    for (std::uint32_t count = 0; count < tables.system.clocks[array].size; ++count)
      origins_.push_back(is_ours ? PointId(points_++) : PointId());
  }
  limit("zone-clocks").check(std::max<std::size_t>(tables.members.size(), points_ - last_date_ - 1));
  // No step sets the clock that a search may have added.
  origins_.emplace_back(0);
}

bool LocalTime::start(const Values& initial) {
  stepper.next = initial;
  zone = dbm::Zone(1).project(std::vector(points_, PointId(0)));
  if (sight_ != nullptr) let_pass(PointId(last_date_));
  return arrive(tables_.members);
}

bool LocalTime::take(const Values& state, const dbm::Zone& from, const Transition& transition) {
  return begin(state, from, transition) && finish(state, transition);
}

std::optional<evidence::StepFault> LocalTime::for_each(const Values& state, const dbm::Zone& from,
                                                       const Stepper::Visit& visit) {
  std::optional<evidence::StepFault> fault;
  lister_.for_each_enabled(state, [&](const Transition& transition) {
    if (!begin(state, from, transition)) return;
    try {
      if (finish(state, transition)) visit(transition);
    } catch (const StepError& error) {
      if (begin(state, from, transition) && can_synchronise()) keep_first(fault, error.fault);
    }
  });
  if (lister_.fault) keep_first(fault, *lister_.fault);
  return fault;
}

bool LocalTime::restrict(std::span<const ClockBound> bounds) {
  return std::ranges::all_of(bounds, [&](const ClockBound& bound) {
    const Pair value{origins_[bound.clock], dates_[bound.process]};
    const Pair pair = bound.is_upper ? value : value.reversed();
    return zone.tighten({pair.from, pair.to, bound.bound});
  });
}

bool LocalTime::make_equal(PointId date, PointId other) {
  return zone.tighten({date, other, kZero}) && zone.tighten({other, date, kZero});
}

void LocalTime::let_pass(PointId date) {
  for (std::size_t point = 0; point < points_; ++point)
    zone.set(point, date, point == date ? kZero : DifferenceBound::infinity());
}

bool LocalTime::begin(const Values& state, const dbm::Zone& from, const Transition& transition) {
  if (!stepper.is_enabled(state, transition)) return false;
  zone = from;
  moving_.clear();
  for (const std::uint32_t edge : transition) moving_.push_back(tables_.system.edges[edge].process);
  const auto joins = [&](std::uint32_t process) { return make_equal(dates_[moving_.front()], dates_[process]); };
  return std::ranges::all_of(std::span(moving_).subspan(1), joins)&& restrict(stepper.guard);
}

bool LocalTime::finish(const Values& state, const Transition& transition) {
  const PointId now = dates_[moving_.front()];
  stepper.fire(state, transition);
  if (sight_ != nullptr && sight_->sees(state, stepper.next)) {
    if (!make_equal(now, PointId(last_date_))) return false;
    let_pass(PointId(last_date_));
  }
  reset(now);
  return arrive(moving_);
}

void LocalTime::reset(PointId now) {
  const std::vector<Reset>& resets = stepper.resets;
  const auto copy = [&](const Reset& change, PointId source) {
    const PointId origin = origins_[change.clock];
    for (std::size_t point = 0; point < points_; ++point) {
      if (point == origin) continue;
      zone.set(origin, point, zone.bound(source, point) + DifferenceBound::above(change.offset));
      zone.set(point, origin, zone.bound(point, source) + DifferenceBound::above(-change.offset));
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

bool LocalTime::arrive(std::span<const std::uint32_t> processes) {
  if (!stepper.enter(stepper.next, processes)) return false;
  if (!restrict(std::ranges::partition(stepper.invariant, &ClockBound::is_upper))) return false;
  for (const std::uint32_t process : processes) let_pass(dates_[process]);
  return restrict(stepper.invariant);
}

bool LocalTime::can_synchronise() const {
  for (std::size_t from = 1; from <= last_date_; ++from) {
    for (std::size_t to = 1; to <= last_date_; ++to) {
      if (zone.bound(from, to) < kZero) return false;
    }
  }
  return true;
}

// Making all dates one point, now, adds only the paths through it.
Interval LocalTime::synchronise() {
  if (!can_synchronise()) return {kZero, kZero};
  active_.find(stepper.next);
  const std::size_t size = active_.clocks.size();
  const auto point = [&](std::size_t place) { return place == size ? PointId(0) : origins_[active_.clocks[place]]; };
  to_now_.assign(size + 1, DifferenceBound::infinity());
  from_now_.assign(size + 1, DifferenceBound::infinity());
  for (std::size_t place = 1; place <= size; ++place) {
    for (std::size_t date = 1; date <= last_date_; ++date) {
      to_now_[place] = std::min(to_now_[place], zone.bound(point(place), date));
      from_now_[place] = std::min(from_now_[place], zone.bound(date, point(place)));
    }
  }
  to_now_[0] = from_now_[0] = kZero;
  clocks.resize(size);
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      DifferenceBound bound = to_now_[row] + from_now_[column];
      if (row > 0 && column > 0) bound = std::min(bound, zone.bound(point(row), point(column)));
      clocks.at(row, column) = code_of<std::int64_t>(bound);
    }
  }
  return {from_now_[size].mirror(), to_now_[size]};
}

std::vector<std::int64_t> LocalTime::widened() {
  // No step reads the added clock either, so it must not tell configurations apart.
  active_.limits[active_.place(origins_.size() - 1)] = {};
  clocks.extrapolate(active_.limits);
  return {clocks.cells().begin(), clocks.cells().end()};
}

std::uint32_t LocalTime::hash_of_next() {
  tables_.pack(stepper.next, packed_.data());
  return explore::StateSet::hash(packed_.data(), tables_.width()) >> 32;
}

Follower LocalTime::follow(Path path, Control& control) {
  bool is_possible = start(path.initial);
  for (const Transition& transition : path.transitions) {
    control.check();
    const Values before = next();
    is_possible = is_possible && take(before, dbm::Zone(zone), transition);
    if (sight_ != nullptr && sight_->sees(before, next())) path.seen.push_back(path.concurrent);
    ++path.concurrent;
  }
  is_possible = is_possible && !synchronise().empty();
  TAUT_ASSERT(is_possible);
  return {tables_, std::move(path), next(), zone_of(clocks), control};
}

}  // namespace taut::automata
