#include "msc/steps.h"

#include <numeric>

namespace taut::msc {

StepGraph::StepGraph(std::size_t points, std::span<const Step> steps)
    : steps_(steps), starts_(points + 1), into_(steps.size()) {
  std::vector<Dag::Arc> arcs;
  for (const Step& step : steps) {
    arcs.emplace_back(step.pair.from, step.pair.to);
    ++starts_[step.pair.to];
  }
  dag_ = Dag(points, arcs);
  if (!dag_.acyclic()) throw Undecided(Doubt::cyclic_waiting);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t step = steps.size(); step-- > 0;) into_[--starts_[steps[step].pair.to]] = step;
}

void StepGraph::play(std::span<Int128> times, const std::function<Int128(std::uint32_t)>& length_of) const {
  for (const Dag::Vertex point : dag_.sequence()) {
    for (bool is_first = true; const std::uint32_t step : into(PointId(point))) {
      const Int128 end = times[steps_[step].pair.from] + length_of(step);
      const bool counts = steps_[step].kind == Step::Kind::earliest ? end < times[point] : end > times[point];
      if (std::exchange(is_first, false) || counts) times[point] = end;
    }
  }
}

// A step that ends before the point could have been as short as it can be, so no point is needed for its end.
void demand_latest(std::span<const Step> steps, tcsp::Problem& problem) {
  if (steps.size() == 1) return problem.add(steps.front().written, steps.front().pair, steps.front().lengths);
  WrittenId cause;
  bool can_reach_any_time = false;
  for (const Step& step : steps) {
    const std::span<const Interval> pieces = step.lengths.pieces();
    problem.add(step.written, step.pair,
                pieces.empty() ? IntervalSet() : Interval{pieces.front().low, Cut::infinity()});
    can_reach_any_time = can_reach_any_time || (pieces.size() == 1 && !pieces.front().high.finite());
    if (!cause.valid()) cause = step.written;
  }
  if (steps.empty() || can_reach_any_time) return;
  problem.add(cause, steps.front().pair, steps.front().lengths);
  for (const Step& step : steps.subspan(1)) problem.network.add_alternative(step.pair, step.lengths.pieces());
}

}  // namespace taut::msc
