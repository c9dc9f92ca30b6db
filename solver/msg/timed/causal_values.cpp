#include "msg/timed/causal_values.h"

namespace taut::msg {

std::optional<std::vector<IntervalSet>> find_causal_values(const Specification& specification, const Options& options,
                                                           Control& control) try {
  // A measurement would put its events in order.
  msc::Rules rules = specification.rules();
  for (const Written& item : rules.declarations.written) rules.ignored.push_back(item.is_measurement());
  std::vector<IntervalSet> values(rules.bounds.sets.size());
  for (const DiagramId root : specification.document().roots) {
    const msc::OrderedChart* chart = specification.chart(root);
    if (chart == nullptr || !chart->visual().dag.acyclic()) return std::nullopt;
    const msc::Order order = msc::causal_order(*chart, control);
    msc::Timing timing(rules);
    timing.add(*chart, order);
    const evidence::Tightening found = explain::tighten_problem(timing.problem, timing.source(), options, control);
    if (found.answer.verdict == Verdict::unknown) return std::nullopt;
    for (std::size_t id = 0; id < values.size(); ++id) values[id] = values[id] | found.values[id];
  }
  return values;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace taut::msg
