#include "tcsp/showing.h"

namespace taut::tcsp {
namespace {

// All witnesses count in the finest weights that a search may have.
Int128 steps_of_witnesses(const Proving& proving) {
  return dbm::Weights::dense(proving.whole.points()).of(Cut::above(1));
}

}  // namespace

Showing::Showing(const Proving& proving, const Targets& targets) : proving_(proving), targets_(targets) {
  Ticks largest = largest_end(proving.whole.all_pieces());
  for (const IntervalSet& values : targets.values) largest = std::max(largest, largest_end(values.pieces()));
  horizon_ = (Int128{largest} + 2) * proving.whole.points();
}

void Showing::add_base(const Proving& proving, std::span<const Int128> times, dbm::Weights weights) {
  std::vector<Int128> scaled(times.begin(), times.end());
  for (Int128& time : scaled) time *= steps_of_witnesses(proving) / weights.of(Cut::above(1));
  proving.log.add_times(scaled, steps_of_witnesses(proving));
}

// To the nearest value of the last cell on each side. Even if the solution has them all, the target must be named.
void Showing::list_stretches(const search::Theory& theory, dbm::Weights weights, const Shown& shown) {
  const Int128 steps = weights.of(Cut::above(1));
  const Pair pair = targets_.pairs[shown.target];
  const std::size_t before = stretches_.size();
  for (const auto [from, to, end] : {Edge::upper(pair, shown.values), Edge::lower(pair, shown.values)}) {
    const Int128 ticks = end.finite() ? Int128{end.value()} : horizon_;
    const Int128 length = end.finite() && !end.is_above() ? ((ticks - 1) * steps) + 1 : ticks * steps;
    const Int128 gain = length - (theory.time_of(to) - theory.time_of(from));
    if (gain > 0) stretches_.push_back({{from, to}, gain, shown.target});
  }
  if (stretches_.size() == before) stretches_.push_back({{PointId(), PointId()}, 0, shown.target});
}

void Showing::add(search::Theory& theory, dbm::Weights weights, bool is_home, std::span<const Shown> shown) {
  if (shown.empty()) return;
  const Int128 factor = steps_of_witnesses(proving_) / weights.of(Cut::above(1));
  step_.begin("witness");
  for (std::size_t index = 0; index < (is_home ? theory.away().size() : proving_.whole.points()); ++index) {
    const PointId point = is_home ? theory.away()[index] : PointId(index);
    step_.number(point).time(factor * theory.time_of(point));
  }
  stretches_.clear();
  for (const Shown& own : shown) list_stretches(theory, weights, own);
  // In a matrix, the longest stretch from a point serves all others from there. A lazy theory shows only one target.
  std::ranges::sort(stretches_, {},
                    [](const Stretch& own) { return std::pair<std::uint32_t, Int128>(own.pair.from, -own.gain); });
  for (auto next = stretches_.begin(); next != stretches_.end(); step_.word(")")) {
    const Stretch longest = *next;
    moves_.clear();
    if (longest.gain > 0) theory.stretch(longest.pair, longest.gain, moves_);
    step_.word(" (");
    for (const auto& [point, time] : moves_) step_.number(point).time(factor * time);
    step_.word(" :");
    for (; next != stretches_.end() && next->pair.from == longest.pair.from; ++next)
      step_.number(proving_.targets.empty() ? next->target : proving_.targets[next->target]);
  }
  proving_.log.add(step_);
}

}  // namespace taut::tcsp
