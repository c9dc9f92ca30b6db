#include "tcsp/slices.h"

#include "tcsp/solve.h"

namespace taut::tcsp {
namespace {

// The cuts are spread evenly over `likely`. Two slices share the tick between them, since open ends slow a search.
void add_slices(const Slice& whole, Interval likely, std::size_t count, std::vector<Slice>& slices) {
  const Int128 width = likely.empty() ? 0 : likely.high.value() - likely.low.value();
  const Int128 steps = std::min<Int128>(count, width);
  Interval rest;
  for (Int128 step = 1; step < steps; ++step) {
    const auto cut = static_cast<Ticks>(likely.low.value() + (width * step / steps));
    slices.push_back({whole.target, whole.values & Interval{rest.low, Cut::above(cut)}});
    rest.low = Cut::below(cut);
  }
  slices.push_back({whole.target, whole.values & rest});
}

}  // namespace

std::vector<Slice> slice_targets(const Network& network, const Targets& targets, std::size_t least, Control& control) {
  const auto cut_into = [&](std::size_t count, const Targets& likely) {
    const auto extent = static_cast<Ticks>(network.extent());
    std::vector<Slice> slices;
    for (std::uint32_t target = 0; target < targets.size(); ++target) {
      const IntervalSet within = likely.values[target] & Interval::closed(-extent, extent);
      add_slices({target, targets.values[target]}, within.empty() ? Interval::closed(0, 0) : within.hull(), count,
                 slices);
    }
    std::erase_if(slices, [](const Slice& slice) { return slice.values.empty(); });
    return slices;
  };
  std::vector<Slice> slices = cut_into(1, targets);
  if (slices.size() >= least || slices.empty()) return slices;
  // What the hulls alone rule out is no work, and should not be a slice of its own.
  Network hulls(network.points());
  for (const auto& [pair, values] : network.hulls()) hulls.add(pair, values);
  Targets likely = targets;
  if (!tighten(hulls, likely, control)) return slices;
  for (std::size_t count = (least + slices.size() - 1) / slices.size(); slices.size() < least && count < 2 * least;
       count *= 2)
    slices = cut_into(count, likely);
  return slices;
}

}  // namespace taut::tcsp
