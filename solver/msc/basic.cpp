#include "msc/basic.h"

namespace taut::msc {

evidence::Evidence show_cycle(const OrderedChart& ordered, const Declarations& declarations) {
  const std::vector<Event>& events = ordered.chart().events;
  evidence::Evidence evidence{.kind = "cycle",
                              .message = "each of these events comes before the next, and the last before the first"};
  for (const Dag::Vertex id : ordered.visual().dag.cycle()) {
    if (id < events.size()) evidence.places.push_back({events[id].position, describe(events[id], declarations)});
  }
  return evidence;
}

std::vector<evidence::Evidence> improper_constraints(const OrderedChart& ordered, const Declarations& declarations) {
  const Chart& chart = ordered.chart();
  std::vector<evidence::Evidence> found;
  for (std::size_t index = 0; const auto& [written, event, other] : chart.constraints) {
    if (ordered.direction(index++) != OrderedChart::Direction::unordered) continue;
    evidence::Evidence evidence{.kind = "improper",
                                .message = "a constraint joins two events that the chart does not order"};
    evidence.places.push_back({declarations.written[written].position, declarations.written[written].name});
    for (const EventId id : {event, other}) {
      evidence.places.push_back({chart.events[id].position, describe(chart.events[id], declarations)});
    }
    found.push_back(std::move(evidence));
  }
  return found;
}

evidence::Answer check_chart(const OrderedChart& ordered, const Rules& rules, const explain::Settings& settings,
                             Control& control) {
  if (!ordered.visual().dag.acyclic())
    return evidence::Answer::with(Verdict::fails, show_cycle(ordered, rules.declarations));
  Timing timing(rules);
  timing.add(ordered, ordered.visual());
  return explain::check_problem(timing.problem, timing.naming(), settings, control);
}

evidence::Tightening tighten_chart(const OrderedChart& ordered, const Rules& rules, const explain::Settings& settings,
                                   Control& control) {
  if (!ordered.visual().dag.acyclic()) {
    return {check_chart(ordered, rules, settings, control), std::vector<IntervalSet>(rules.bounds.sets.size())};
  }
  Timing timing(rules);
  timing.add(ordered, ordered.visual());
  return explain::tighten_problem(timing.problem, timing.naming(), settings, control);
}

}  // namespace taut::msc
