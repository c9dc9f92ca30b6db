#include "requirements/concretion.h"

#include "tcsp/projection.h"

namespace taut::requirements {
namespace {

std::optional<Course> solved(msg::Route::Nodes nodes, msc::Timing timing, tcsp::Uses uses, WrittenId written,
                             const IntervalSet& values, Control& control) {
  std::optional<explain::Example> example = explain::find_example(timing.problem, uses, written, values, control);
  if (!example) return std::nullopt;
  return Course{std::move(nodes), std::move(timing), example->pair, std::move(example->schedule)};
}

Network network_of(const Scenario& scenario, const msg::Move& move) {
  Network network(move.timing.problem.network.points());
  for (const auto& [pair, values] : scenario) network.add(pair, values);
  return network;
}

// One scenario for each arc, all of which fit together.
std::vector<Scenario> scenarios_along(const msg::Passage& passage, tcsp::Uses uses, WrittenId written,
                                      const IntervalSet& values, Control& control) {
  const auto move_at = [&](std::size_t index) -> const msg::Move& {
    return passage.automaton->move(passage.arcs[index]);
  };
  const auto choose = [&](std::size_t index, const dbm::Zone& before, const dbm::Zone& after) {
    const msg::Move& move = move_at(index);
    Network network = move.timing.problem.network;
    if (index == passage.site) explain::demand_some_use(network, move.timing.problem.*uses, written, values);
    tcsp::add_zone(network, before, move.inputs);
    tcsp::add_zone(network, after, move.outputs);
    tcsp::require_room(network);
    return tcsp::find_scenario(network, control).value();
  };
  std::vector<Scenario> scenarios(passage.arcs.size());
  dbm::Zone zone = passage.zones[passage.site + 1];
  for (std::size_t index = passage.site + 1; index-- > 0;) {
    scenarios[index] = choose(index, passage.zones[index], zone);
    zone = tcsp::project(network_of(scenarios[index], move_at(index)), move_at(index).inputs, control).hull().value();
  }
  for (std::size_t index = 0; index < scenarios.size(); ++index) {
    if (index > passage.site) scenarios[index] = choose(index, zone, passage.zones[index + 1]);
    Network network = network_of(scenarios[index], move_at(index));
    tcsp::add_zone(network, zone, move_at(index).inputs);
    zone = tcsp::project(std::move(network), move_at(index).outputs, control).hull().value();
  }
  return scenarios;
}

// By point: whether it leads to an output or a use. The move may have left out what any other point waits for.
std::vector<bool> points_that_count(const msg::Move& move) {
  const tcsp::Problem& problem = move.timing.problem;
  const msc::StepGraph graph(problem.network.points(), move.timing.steps);
  std::vector<bool> counts(problem.network.points());
  std::vector<PointId> todo = move.held;
  for (const tcsp::Uses uses : {&tcsp::Problem::required, &tcsp::Problem::assumed}) {
    for (const tcsp::Use& use : problem.*uses) todo.insert(todo.end(), {use.pair.from, use.pair.to});
  }
  while (!todo.empty()) {
    const PointId point = todo.back();
    todo.pop_back();
    if (!point.valid() || counts[point]) continue;
    counts[point] = true;
    for (const std::uint32_t step : graph.into(point)) todo.push_back(graph[step].pair.from);
  }
  return counts;
}

// The move's choices between its inputs and events, in the points of the run so far and of the chart that comes next.
void add_choices(const msg::Move& move, const msg::Slots& slots, const Scenario& scenario, const msc::Timing& run,
                 Scenario& choices) {
  if (move.timing.placements().empty()) return;
  const msc::Placement& placed = move.timing.placements().front();
  const auto on_run = [&](PointId point) {
    if (point < slots.size()) return run.frontier.contains(slots[point]) ? run.frontier.at(slots[point]) : PointId();
    const bool is_event = point >= placed.base && point - placed.base < placed.order->dag.size();
    return is_event ? PointId(point - slots.size() + run.problem.network.points()) : PointId();
  };
  const Network& network = move.timing.problem.network;
  const std::vector<bool> counts = points_that_count(move);
  for (std::size_t index = 0; index < network.size(); ++index) {
    const auto [pair, values] = scenario[index];
    const Pair mapped{on_run(pair.from), on_run(pair.to)};
    if (!network.is_simple(ConstraintId(index)) && counts[pair.to] && mapped.from.valid() && mapped.to.valid())
      choices.push_back({mapped, values});
  }
}

}  // namespace

std::optional<Course> course_on(const msg::FlatGraph& graph, const msc::Rules& rules, msg::Route::Nodes nodes,
                                tcsp::Uses uses, WrittenId written, const IntervalSet& values, Control& control) {
  msc::Timing timing = msg::timing_of(graph, rules, nodes);
  return solved(std::move(nodes), std::move(timing), uses, written, values, control);
}

std::optional<Course> course_on(const msg::Passage& passage, const msc::Rules& rules, tcsp::Uses uses,
                                WrittenId written, const IntervalSet& values, Control& control) {
  const msg::Automaton& automaton = *passage.automaton;
  const msg::Route::Nodes nodes = msg::nodes_along(automaton, passage.arcs);
  const std::vector<Scenario> scenarios = scenarios_along(passage, uses, written, values, control);
  Scenario choices;
  std::size_t index = 0;
  msc::Timing timing = msg::timing_of(automaton.graph(), rules, nodes, [&](const msc::Timing& run) {
    const explore::Digraph::ArcIndex arc = passage.arcs[index];
    add_choices(automaton.move(arc), automaton.slots(automaton.shape().arcs()[arc].from), scenarios[index++], run,
                choices);
  });
  for (const auto& [pair, own] : choices) timing.problem.add({}, pair, own);
  if (std::optional<Course> course = solved(nodes, std::move(timing), uses, written, values, control)) return course;
  return course_on(automaton.graph(), rules, nodes, uses, written, values, control);
}

}  // namespace taut::requirements
