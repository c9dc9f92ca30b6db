#include "automata/timed_run.h"

#include <numeric>

#include "base/assert.h"
#include "tcsp/problem.h"
#include "tcsp/schedule.h"

namespace taut::automata {
namespace {

// Point 0 is the start, point i + 1 the date of transition i, and the last point one at which the run's end is held.
class DateNetwork {
 public:
  DateNetwork(const Tables& tables, const Path& path)
      : network(path.transitions.size() + 2),
        stepper_(tables),
        state_(path.initial),
        origins_(System::elements_of(tables.system.clocks) + 1, {PointId(0), 0}),
        entered_(tables.system.processes.size(), PointId(0)) {
    demand_invariants(tables.members, PointId(0));
    auto pin = path.pins.begin();
    for (std::size_t index = 0; const Transition& transition : path.transitions) {
      for (; pin != path.pins.end() && pin->done == index; ++pin)
        demand(pin->bounds, PointId(index + (pin->is_at_next ? 1 : 0)));
      const PointId date(++index);
      std::vector<std::uint32_t> moving;
      for (const std::uint32_t edge : transition) moving.push_back(tables.system.edges[edge].process);
      const std::vector<std::uint32_t>& waiting = index <= path.concurrent ? moving : tables.members;
      wait(waiting, date);
      const bool is_enabled = stepper_.is_enabled(state_, transition);
      TAUT_ASSERT(is_enabled);
      demand(stepper_.guard, date);
      stepper_.fire(state_, transition);
      state_ = stepper_.next;
      std::vector<Origin> fresh;
      for (const auto& [clock, source, offset] : stepper_.resets)
        fresh.push_back(source == Reset::kFromZero ? Origin{date, offset}
                                                   : Origin{origins_[source].date, origins_[source].value + offset});
      for (std::size_t reset = 0; reset < fresh.size(); ++reset) origins_[stepper_.resets[reset].clock] = fresh[reset];
      demand_invariants(waiting, date);
    }
    wait(tables.members, PointId(path.transitions.size() + 1));
    for (std::size_t later = 1; later < path.seen.size(); ++later)
      network.add({PointId(path.seen[later - 1] + 1), PointId(path.seen[later] + 1)}, Interval::at_least(0));
  }

  Network network;

 private:
  // A clock had this value at this date.
  struct Origin {
    PointId date;
    Ticks value;
  };

  void demand(const std::vector<ClockBound>& bounds, PointId now) {
    const auto origin_of = [&](std::uint32_t clock) {
      return clock == ClockBound::kZeroClock ? Origin{now, 0} : origins_[clock];
    };
    for (const ClockBound& own : bounds) {
      // The older its origin, the greater a clock is.
      const Origin plus = origin_of(own.is_upper ? own.clock : own.minus);
      const Origin minus = origin_of(own.is_upper ? own.minus : own.clock);
      if (plus.date != minus.date)
        network.add(taut::Edge{plus.date, minus.date, own.bound + DifferenceBound::above(minus.value - plus.value)});
    }
  }
  void demand_invariants(std::span<const std::uint32_t> processes, PointId now) {
    stepper_.enter(state_, processes);
    demand(stepper_.invariant, now);
  }
  void wait(std::span<const std::uint32_t> processes, PointId until) {
    demand_invariants(processes, until);
    PointId last;
    for (const std::uint32_t process : processes) {
      const PointId since = std::exchange(entered_[process], until);
      if (std::exchange(last, since) != since)
        network.add({since, until}, stepper_.time_passes ? Interval::at_least(0) : Interval::closed(0, 0));
    }
  }

  Stepper stepper_;
  Values state_;
  std::vector<Origin> origins_;
  std::vector<PointId> entered_;
};

TimedRun dated(Path path, const Schedule& schedule) {
  std::vector<std::size_t> order(path.transitions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return schedule.times[index + 1]; });
  TimedRun run{{std::move(path.initial), {}}, {}, schedule.places};
  for (const std::size_t index : order) {
    run.path.transitions.push_back(std::move(path.transitions[index]));
    run.dates.push_back(schedule.times[index + 1] - schedule.times.front());
  }
  return run;
}

}  // namespace

TimedRun find_dates(const Tables& tables, Path path, Control& control) {
  const Network network = DateNetwork(tables, path).network;
  tcsp::require_room(network);
  return dated(std::move(path), tcsp::checked_schedule(network, network.hulls(), control));
}

std::optional<TimedRun> find_slow_dates(const Tables& tables, Path path, std::size_t steps, std::size_t times,
                                        Control& control) {
  Network network = DateNetwork(tables, path).network;
  std::vector<PointId> dates;  // of the steps, from the last
  for (std::size_t index = path.transitions.size(); index > 0; --index) {
    if (!path.transitions[index - 1].empty()) dates.emplace_back(index);
  }
  for (std::size_t later = 0; later < steps * times && later + steps < dates.size(); later += steps)
    network.add({dates[later + steps], dates[later]}, Interval::at_least(1));
  tcsp::require_room(network);
  const auto outcome = tcsp::schedule_scenario(network.points(), network.hulls(), control);
  const auto* const schedule = std::get_if<Schedule>(&outcome);
  return schedule != nullptr ? std::optional(dated(std::move(path), *schedule)) : std::nullopt;
}

evidence::AutomataRun checked_run(const Tables& tables, Path path, const RunClaim& claim, Control& control) {
  TimedRun run = find_dates(tables, std::move(path), control);
  if (!is_run_to(tables.system, run, claim, control))
    throw Undecided(Reason{Doubt::rejected, {}, "the run is none of the network's, or does not show what it should"});
  return evidence_of(std::move(run));
}

evidence::AutomataRun evidence_of(TimedRun run, int shift) {
  TAUT_ASSERT(run.dates.size() == run.path.transitions.size() && run.places + shift <= kTimeDigits);
  const Time unit = power_of_ten(kTimeDigits - run.places - shift);
  evidence::AutomataRun steps;
  for (Transition& transition : run.path.transitions)
    steps.push_back({std::move(transition), run.dates[steps.size()] * unit});
  return steps;
}

}  // namespace taut::automata
