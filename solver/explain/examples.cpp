#include "explain/examples.h"

namespace taut::explain {

bool demand_some_use(Network& network, std::span<const tcsp::Use> uses, WrittenId written, const IntervalSet& values) {
  const std::size_t before = network.size();
  for (const tcsp::Use& use : uses) {
    if (use.written != written) continue;
    if (network.size() == before) {
      network.add(use.pair, values.pieces());
    } else {
      network.add_alternative(use.pair, values.pieces());
    }
  }
  return network.size() > before;
}

std::optional<Example> find_example(const tcsp::Problem& problem, tcsp::Uses uses, WrittenId written,
                                    const IntervalSet& values, Control& control) {
  Network network = problem.network;
  if (!demand_some_use(network, problem.*uses, written, values)) return std::nullopt;
  tcsp::require_room(network);
  std::optional<Scenario> scenario = tcsp::find_scenario(network, control);
  if (!scenario) return std::nullopt;
  Example example{scenario->back().pair, {}, tcsp::checked_schedule(network, *scenario, control)};
  scenario->pop_back();
  example.scenario = std::move(*scenario);
  return example;
}

std::vector<IntervalSet> values_of(const tcsp::Problem& problem, tcsp::Uses uses, std::size_t written_sets,
                                   tcsp::Method method, Control& control) {
  tcsp::Targets targets;
  for (const tcsp::Use& use : problem.*uses) targets.add(use.pair, IntervalSet::everything());
  std::vector<IntervalSet> values(written_sets);
  tcsp::require_room(problem.network);
  if (targets.size() == 0 || !tcsp::tighten(problem.network, targets, control, method)) return values;
  for (std::size_t index = 0; const tcsp::Use& use : problem.*uses)
    values[use.written] = values[use.written] | targets.values[index++];
  return values;
}

IntervalSet at_end(const IntervalSet& set, Cut end) {
  TAUT_ASSERT(!set.empty() && end.finite());
  const Ticks value = end.value();
  if (set.covers(Interval::closed(value, value))) return Interval::closed(value, value);
  return set & (end.is_above() ? Interval{end, Cut::below(value + 1)} : Interval{Cut::above(value - 1), end});
}

}  // namespace taut::explain
