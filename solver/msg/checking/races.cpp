#include "msg/checking/races.h"

#include "msc/swaps.h"
#include "msg/checking/violations.h"

namespace taut::msg::checking {
namespace {

void watch_drawn_order(msc::Timing& timing, Control& control) {
  if (timing.placements().empty()) return;
  const msc::Placement& placed = timing.placements().front();
  if (!placed.ordered->visual().dag.acyclic()) throw GaveUp();
  for (const auto [earlier, later] : msc::untimed_races(*placed.ordered, *placed.order, control))
    timing.problem.required.push_back({{}, {placed.point(earlier), placed.point(later)}});
  for (const msc::Seam& seam : placed.ordered->visual().seams) {
    // The detail keeps it apart from the slot that an `after` reads.
    PointId& previous = timing.frontier[{msc::Slot::Kind::last, seam.instance, 1}];
    for (const msc::Dag::Vertex event : seam.first) {
      if (previous.valid()) timing.problem.required.push_back({{}, {previous, placed.point(event)}});
    }
    std::vector<PointId> lasts;
    lasts.reserve(seam.last.size());
    for (const msc::Dag::Vertex event : seam.last) lasts.push_back(placed.point(event));
    previous = timing.latest(lasts);
  }
}

}  // namespace

bool confirm_race_free(const FlatGraph& graph, Control& control) {
  msc::Rules rules = graph.specification().rules();
  // A measurement would put its events in order.
  for (const Written& item : rules.declarations.written) rules.ignored.push_back(item.is_measurement());
  Budget budget(control.budget(), control);
  budget.allow_for_nodes(graph.shape().size());
  try {
    Steps steps(graph, rules, {}, budget, [&](msc::Timing& timing) { watch_drawn_order(timing, control); });
    steps.make_all();
    const auto backward = [](WrittenId /*none*/) { return IntervalSet(Interval::up_to(Cut::below(0))); };
    const Violation violation = find_violation(steps, backward, budget);
    if (violation == Violation::certain) reject("a run has a race");
    return violation == Violation::none;
  } catch (const GaveUp&) {
    return false;
  }
}

}  // namespace taut::msg::checking
