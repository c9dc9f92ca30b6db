// Whether timed events of a prefix extend to a run.
#include <map>

#include "automata/prefix.h"
#include "automata/timed_run.h"
#include "automata/zone_search.h"
#include "base/assert.h"

namespace taut::automata {
namespace {

// A copy of the network in which the processes must begin with some events, and then go on freely. One more process
// gets to its label once a counter shows that all have happened.
class GuidedNetwork {
 public:
  static constexpr const char* kDone = " done";

  GuidedNetwork(const System& original, int places) : system(original), original_edges_(original.edges.size()) {
    const TermId factor = system.add({.value = static_cast<std::int64_t>(power_of_ten(places))});
    const auto scale = [&](TermId& term) {
      term = system.add({.op = Term::Op::multiply, .a = term, .b = factor, .position = system.terms[term].position});
    };
    for (Process& process : system.processes) {
      for (Location& location : process.locations)
        std::ranges::for_each(location.invariant.tests, scale, &ClockTest::bound);
    }
    const auto scale_resets = [&](const auto& again, std::vector<Statement>& statements) -> void {
      for (Statement& statement : statements) {
        if (statement.kind == Statement::Kind::reset || statement.kind == Statement::Kind::copy) scale(statement.value);
        again(again, statement.body);
        again(again, statement.otherwise);
      }
    };
    for (Edge& edge : system.edges) {
      std::ranges::for_each(edge.guard.tests, scale, &ClockTest::bound);
      scale_resets(scale_resets, edge.update);
    }
    for (Statements& routine : system.routines) scale_resets(scale_resets, routine);
    system.clocks.push_back({"", System::elements_of(system.clocks)});
    system.integers.push_back({"", System::elements_of(system.integers), 1, 0, INT32_MAX, {0}});
  }

  // Events come in an order that keeps their causes first.
  void demand(const Transition& transition, std::optional<std::int64_t> date) {
    const auto event = static_cast<std::uint32_t>(system.events.size());
    system.events.emplace_back();
    system.syncs.emplace_back();
    for (const std::uint32_t id : transition) {
      Edge edge = system.edges[id];
      std::vector<Location>& locations = system.processes[edge.process].locations;
      const auto [last, is_first] = last_edges_.try_emplace(edge.process);
      Location own = locations[edge.from];
      if (is_first) std::ranges::for_each(locations, [](Location& location) { location.is_initial = false; });
      own.is_initial = is_first;
      edge.from = locations.size();
      locations.push_back(std::move(own));
      if (!is_first) system.edges[last->second].to = edge.from;
      edge.event = event;
      edge.role = Edge::Role::none;
      if (id == transition.front()) count_and_date(edge, date);
      last->second = system.edges.size();
      system.edges.push_back(edge);
      system.syncs.back().members.push_back({edge.process, event});
      copied_.push_back(id);
    }
  }

  // Adds the last process.
  void finish() {
    system.events.emplace_back();
    Edge edge{static_cast<std::uint32_t>(system.processes.size()), 0, 1,
              static_cast<std::uint32_t>(system.events.size() - 1)};
    edge.guard.conditions.push_back(
        system.add({.op = Term::Op::equal, .a = counter(), .b = system.add({.value = demanded_})}));
    system.edges.push_back(std::move(edge));
    system.processes.push_back({"", {}, {{.name = "", .is_initial = true}, {.name = "", .labels = {kDone}}}});
  }

  // Without the step of the last process.
  void restore_edges(TimedRun& run) const {
    TAUT_ASSERT(run.path.transitions.back() == Transition(1, system.edges.size() - 1));
    run.path.transitions.pop_back();
    run.dates.pop_back();
    for (Transition& transition : run.path.transitions) {
      for (std::uint32_t& edge : transition) edge = edge < original_edges_ ? edge : copied_[edge - original_edges_];
    }
  }

  System system;

 private:
  TermId counter() { return system.add({Term::Op::variable, static_cast<std::int64_t>(system.integers.size() - 1)}); }

  void count_and_date(Edge& edge, std::optional<std::int64_t> date) {
    ++demanded_;
    edge.update.push_back({Statement::Kind::assign,
                           {},
                           system.add({.op = Term::Op::add, .a = counter(), .b = system.add({.value = 1})}),
                           counter()});
    if (date)
      edge.guard.tests.push_back(
          {{static_cast<std::uint32_t>(system.clocks.size() - 1)}, Term::Op::equal, system.add({.value = *date})});
  }

  std::size_t original_edges_;
  std::vector<std::uint32_t> copied_;
  std::map<std::uint32_t, std::size_t> last_edges_;  // by process
  std::int64_t demanded_ = 0;
};

evidence::AutomataAnswer no_run(evidence::NoRunWithEvents why) {
  return evidence::AutomataAnswer::with(Verdict::fails, why);
}

}  // namespace

evidence::AutomataAnswer extends_to_run(const System& system, const Prefix& prefix,
                                        const std::vector<TimedEvent>& wanted, Control& control) {
  using enum evidence::NoRunWithEvents;
  std::vector<std::uint32_t> produced;
  std::map<std::uint32_t, Time> dates;
  int places = 0;
  for (const auto& [event, date] : wanted) {
    produced.push_back(prefix.events[event].produced.front());
    if (!date) continue;
    if (dates.try_emplace(event, *date).first->second != *date) return no_run(two_dates);
    while (*date % power_of_ten(kTimeDigits - places) != 0) ++places;
    limit("event-date-places").check(places);
    if (*date > limit("event-date").most * power_of_ten(kTimeDigits)) limit("event-date").exceed();
  }
  GuidedNetwork guided(system, places);
  std::vector<std::uint32_t> last_places(system.processes.size(), UINT32_MAX);
  for (const std::uint32_t id : prefix.past_of(produced)) {
    const Prefix::Event& event = prefix.events[id];
    for (std::size_t index = 0; const std::uint32_t place : event.consumed) {
      const std::uint32_t last = std::exchange(last_places[prefix.places[place].process], event.produced[index++]);
      if (last != UINT32_MAX && last != place) return no_run(in_conflict);
    }
    const auto date = dates.find(id);
    guided.demand(event.transition,
                  date == dates.end() ? std::nullopt
                                      : std::optional<std::int64_t>(date->second / power_of_ten(kTimeDigits - places)));
  }
  guided.finish();
  const StaticLimits limits(guided.system);
  const Tables tables(guided.system, limits, control.budget());
  Reached reached = search_zones(tables, Labels(guided.system, {GuidedNetwork::kDone}), control);
  if (!reached.path && reached.fault) throw StepError(*reached.fault);
  if (!reached.path) return no_run(unreachable);
  TimedRun run = find_dates(tables, std::move(*reached.path), control);
  TAUT_ASSERT(is_run_to(guided.system, run, {.labels = {GuidedNetwork::kDone}}, control));
  guided.restore_edges(run);
  return evidence::AutomataAnswer::with(Verdict::holds, evidence::RunWithEvents{evidence_of(std::move(run), places)});
}

}  // namespace taut::automata
