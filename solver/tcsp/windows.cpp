#include "tcsp/windows.h"

#include "tcsp/witnessing.h"

namespace taut::tcsp {
namespace {

// Fixes one segment after another, looking one segment ahead. At a dead end it reopens ever more of what lies behind.
// Returns a window that has no solution within the hulls of the rest, if it meets one.
std::optional<Window> fix_choices(const Strip& strip, const Messages& relaxed, Scenario& scenario, Control& control) {
  std::vector<dbm::Zone> fixed(strip.size() + 1);
  for (std::size_t next = 0; next < strip.size(); ++next) {
    for (std::size_t reopened = 0;; reopened = (2 * reopened) + 1) {
      const Window window{next - std::min(next, reopened), std::min(strip.size(), next + 2)};
      const Excerpt excerpt = strip.excerpt(window, fixed[window.first], relaxed.from_right[window.last]);
      if (const std::optional<Scenario> found = search_scenario(excerpt.network, control)) {
        for (std::size_t index = 0; const ConstraintId constraint : excerpt.constraints) {
          const Choice choice = (*found)[index++];
          scenario[constraint] = {excerpt.original(choice.pair), choice.values};
        }
        for (std::size_t index = window.first; index <= next; ++index) {
          fixed[index + 1] = strip.pass_right(index, scenario, fixed[index], control).value();
        }
        break;
      }
      const Excerpt free = strip.excerpt(window, relaxed.from_left[window.first], relaxed.from_right[window.last]);
      if (window.first == 0 || !search_scenario(free.network, control)) return window;
    }
  }
  return std::nullopt;
}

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
  const std::optional<Messages> relaxed = pass_messages(strip, scenario, control);
  if (!relaxed || (!strip.network().is_simple() && fix_choices(strip, *relaxed, scenario, control)))
    return std::nullopt;
  return scenario;
}

Window dead_end(const Strip& strip, Control& control) {
  Scenario scenario = strip.network().hulls();
  return fix_choices(strip, pass_messages(strip, scenario, control).value(), scenario, control).value();
}

bool tighten_by_windows(const Strip& strip, Targets& targets, Control& control) {
  Scenario scenario = strip.network().hulls();
  const std::optional<Messages> relaxed = pass_messages(strip, scenario, control);
  if (!relaxed) return false;
  cut_to_hulls(strip, scenario, *relaxed, targets, control);
  if (strip.network().is_simple()) return true;
  if (fix_choices(strip, *relaxed, scenario, control)) return false;
  const Messages fixed = pass_messages(strip, scenario, control).value();
  control.workers().for_each(strip.size(),
                             [&](std::size_t index) { squeeze(strip, index, *relaxed, fixed, targets, control); });
  return true;
}

}  // namespace taut::tcsp
