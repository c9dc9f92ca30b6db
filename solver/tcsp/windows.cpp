#include "tcsp/windows.h"

#include "tcsp/sliding.h"
#include "tcsp/witnessing.h"

namespace taut::tcsp {
namespace {

void cut_to_hulls(const Strip& strip, const Scenario& hulls, const Messages& relaxed, Targets& targets,
                  Control& control) {
  control.workers().for_each(strip.size(), [&](std::size_t index) {
    const dbm::Zone zone =
        strip.close_segment(index, hulls, &relaxed.from_left[index], &relaxed.from_right[index + 1], control).value();
    for (const std::uint32_t target : strip.segment(index).targets) {
      const Pair pair = targets.pairs[target];
      const Interval range = zone.range({strip.place(index, pair.from), strip.place(index, pair.to)});
      targets.values[target].remove({Cut::minus_infinity(), range.low});
      targets.values[target].remove({range.high, Cut::infinity()});
    }
  });
}

void squeeze(const Strip& strip, std::size_t centre, const Messages& relaxed, const Messages& fixed, Targets& targets,
             Control& control) {
  // For each target still in doubt, the values that no narrow window has shown.
  std::vector<std::pair<std::uint32_t, IntervalSet>> doubts;
  for (const std::uint32_t target : strip.segment(centre).targets) doubts.emplace_back(target, targets.values[target]);
  const auto solve = [&](Window window, const Messages& messages) {
    const Excerpt excerpt = strip.excerpt(window, messages.from_left[window.first], messages.from_right[window.last]);
    Targets local;
    for (const auto& [target, values] : doubts) local.add(excerpt.local(targets.pairs[target]), values);
    if (!witness_ranges(excerpt.network, local, control)) throw std::logic_error("a window lost its solution");
    return local.values;
  };
  const auto drop_settled = [&] { std::erase_if(doubts, [](const auto& doubt) { return doubt.second.empty(); }); };
  for (std::size_t margin = 1; !doubts.empty(); margin *= 2) {
    const Window window = strip.around({centre, centre + 1}, margin);
    for (std::size_t index = 0; const IntervalSet& wide : solve(window, relaxed)) {
      auto& [target, values] = doubts[index++];
      targets.values[target] = targets.values[target] - (values - wide);
      values = wide;
    }
    drop_settled();
    if (doubts.empty() || window.last - window.first == strip.size()) return;
    for (std::size_t index = 0; const IntervalSet& narrow : solve(window, fixed)) {
      doubts[index].second = doubts[index].second - narrow;
      ++index;
    }
    drop_settled();
  }
}

}  // namespace

std::optional<Scenario> slide_to_scenario(const Strip& strip, Control& control) {
  Scenario scenario = strip.network().hulls();
  const std::optional<Messages> relaxed = pass_messages(strip, strip.stretches(), scenario, control);
  if (!relaxed) return std::nullopt;
  if (strip.network().is_simple() || slide_in_stretches(strip, *relaxed, scenario, control)) return scenario;
  return slide(strip, *relaxed, scenario, control) ? std::nullopt : std::optional(std::move(scenario));
}

Window dead_end(const Strip& strip, Control& control) {
  Scenario scenario = strip.network().hulls();
  return slide(strip, pass_messages(strip, strip.stretches(), scenario, control).value(), scenario, control).value();
}

bool tighten_by_windows(const Strip& strip, Targets& targets, Control& control) {
  Scenario scenario = strip.network().hulls();
  const std::optional<Messages> relaxed = pass_messages(strip, strip.stretches(), scenario, control);
  if (!relaxed) return false;
  cut_to_hulls(strip, scenario, *relaxed, targets, control);
  if (strip.network().is_simple()) return true;
  std::optional<Messages> fixed = slide_in_stretches(strip, *relaxed, scenario, control);
  if (!fixed && slide(strip, *relaxed, scenario, control)) return false;
  if (!fixed) fixed = pass_messages(strip, strip.stretches(), scenario, control).value();
  control.workers().for_each(strip.size(),
                             [&](std::size_t index) { squeeze(strip, index, *relaxed, *fixed, targets, control); });
  return true;
}

}  // namespace taut::tcsp
