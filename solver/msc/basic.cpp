#include "msc/basic.h"

namespace taut::msc {

evidence::Contradiction show_cycle(const OrderedChart& ordered) {
  const std::vector<Event>& events = ordered.chart().events;
  evidence::OrderCycle cycle;
  for (const Dag::Vertex id : ordered.visual().dag.cycle()) {
    if (id < events.size()) cycle.events.push_back(events[id].key);
  }
  return {std::move(cycle)};
}

std::vector<evidence::UnorderedEnds> improper_constraints(const OrderedChart& ordered) {
  const Chart& chart = ordered.chart();
  std::vector<evidence::UnorderedEnds> found;
  for (std::size_t index = 0; const auto& [written, event, other] : chart.constraints) {
    if (ordered.direction(index++) == OrderedChart::Direction::unordered)
      found.push_back({written, {chart.events[event].key, chart.events[other].key}});
  }
  return found;
}

evidence::TimedAnswer check_chart(const OrderedChart& ordered, const Rules& rules, const explain::Options& options,
                                  Control& control) {
  if (!ordered.visual().dag.acyclic()) {
    evidence::TimedAnswer answer = evidence::TimedAnswer::with(Verdict::fails, show_cycle(ordered));
    if (options.proof == nullptr) return answer;
    // The network of such a chart has a constraint that nothing meets, so its refutation takes no step.
    proof::Log none(0);
    options.proof->add_section(false, none);
    answer.is_verified = true;
    return answer;
  }
  Timing timing(rules);
  timing.add(ordered, ordered.visual());
  return explain::check_problem(timing.problem, timing.source(), options, control, options.proof);
}

evidence::Tightening tighten_chart(const OrderedChart& ordered, const Rules& rules, const explain::Options& options,
                                   Control& control) {
  if (!ordered.visual().dag.acyclic()) {
    return {check_chart(ordered, rules, options, control), std::vector<IntervalSet>(rules.bounds.sets.size())};
  }
  Timing timing(rules);
  timing.add(ordered, ordered.visual());
  return explain::tighten_problem(timing.problem, timing.source(), options, control, options.proof);
}

}  // namespace taut::msc
