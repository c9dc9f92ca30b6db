#include "automata/timed_run.h"

#include <fmt/format.h>

#include <numeric>

#include "explain/networks.h"
#include "tcsp/schedule.h"

namespace taut::automata {
namespace {

// Point 0 is the start, point i + 1 the date of transition i, and the last point one at which the run's end is held.
class DateNetwork {
 public:
  DateNetwork(const Tables& tables, const Path& path, bool is_local)
      : network(path.transitions.size() + 2),

        stepper_(tables),
        state_(path.initial),
        origins_(System::elements_of(tables.system.clocks), {PointId(0), 0}),
        entered_(tables.system.processes.size(), PointId(0)) {
    demand_invariants(tables.members, PointId(0));
    for (std::size_t index = 0; const Transition& transition : path.transitions) {
      const PointId date(++index);
      std::vector<std::uint32_t> moving;
      for (const std::uint32_t edge : transition) moving.push_back(tables.system.edges[edge].process);
      const std::vector<std::uint32_t>& waiting = is_local ? moving : tables.members;
      wait(waiting, date);
      stepper_.is_enabled(state_, transition);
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
  }

  Network network;

 private:
  // A clock had this value at this date.
  struct Origin {
    PointId date;
    Ticks value;
  };

  void demand(const std::vector<ClockBound>& bounds, PointId now) {
    for (const auto& [clock, process, is_upper, bound] : bounds) {
      const auto [date, value] = origins_[clock];
      network.add(is_upper ? taut::Edge{date, now, bound + Cut::above(-value)}
                           : taut::Edge{now, date, bound + Cut::above(value)});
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

}  // namespace

TimedRun find_dates(const Tables& tables, Path path, bool is_local, Control& control) {
  const Network network = DateNetwork(tables, path, is_local).network;
  tcsp::require_room(network);
  const Schedule schedule = tcsp::checked_schedule(network, network.hulls(), control);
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

std::string name_of(const System& system, const Transition& transition) {
  std::vector<std::string_view> names;
  for (const std::uint32_t edge : transition) {
    const std::string& event = system.events[system.edges[edge].event];
    if (std::ranges::count(names, event) == 0) names.push_back(event);
  }
  return fmt::to_string(fmt::join(names, "/"));
}

evidence::Evidence show_run(const System& system, const TimedRun& run, std::string message, int shift) {
  evidence::Evidence evidence{"run", std::move(message)};
  evidence.chart = "msc run;\n";
  for (const Process& process : system.processes) evidence.chart += fmt::format("  inst {};\n", process.name);
  for (std::size_t index = 0, messages = 0; const Transition& transition : run.path.transitions) {
    const std::string date = decimal_text(run.dates[index++], -run.places - shift);
    const Edge& first = system.edges[transition.front()];
    const std::string& leader = system.processes[first.process].name;
    std::vector<std::string> moves;
    for (const std::uint32_t id : transition) {
      const Edge& edge = system.edges[id];
      const Process& process = system.processes[edge.process];
      moves.push_back(
          fmt::format("{} {} → {}", process.name, process.locations[edge.from].name, process.locations[edge.to].name));
      if (id == transition.front()) continue;
      evidence.chart += fmt::format("  {0}: out {1},{2} to {3}; time @[{4}]; {3}: in {1},{2} from {0}; time @[{4}];\n",
                                    leader, system.events[first.event], ++messages, process.name, date);
    }
    if (transition.size() == 1)
      evidence.chart += fmt::format("  {}: action {}; time @[{}];\n", leader, system.events[first.event], date);
    evidence.schedule.push_back(
        {fmt::format("{}: {}", name_of(system, transition), fmt::join(moves, ", ")), first.position, date});
  }
  evidence.chart += "endmsc;\n";
  return evidence;
}

}  // namespace taut::automata
