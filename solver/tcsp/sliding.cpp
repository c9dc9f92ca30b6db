#include "tcsp/sliding.h"

#include "tcsp/witnessing.h"

namespace taut::tcsp {
namespace {

bool choose_in(const Excerpt& excerpt, Scenario& scenario, Control& control) {
  const std::optional<Scenario> found = search_scenario(excerpt.network, control);
  for (std::size_t index = 0; found && index < excerpt.constraints.size(); ++index)
    scenario[excerpt.constraints[index]] = {excerpt.original((*found)[index].pair), (*found)[index].values};
  return found.has_value();
}

// Fills `fixed` with the messages from the left, at the borders after the stretch's first.
std::optional<Window> slide_within(const Strip& strip, Window stretch, const Messages& relaxed, Scenario& scenario,
                                   std::vector<dbm::Zone>& fixed, Control& control) {
  const auto entering = [&](std::size_t border) -> const dbm::Zone& {
    return border == stretch.first ? relaxed.from_left[border] : fixed[border];
  };
  for (std::size_t next = stretch.first; next < stretch.last; ++next) {
    for (std::size_t reopened = 0;; reopened = (2 * reopened) + 1) {
      const Window window{next - std::min(next - stretch.first, reopened), std::min(stretch.last, next + 2)};
      const dbm::Zone& ahead = relaxed.from_right[window.last];
      if (choose_in(strip.excerpt(window, entering(window.first), ahead), scenario, control)) {
        for (std::size_t index = window.first; index <= next; ++index)
          fixed[index + 1] = strip.pass_right(index, scenario, entering(index), control).value();
        break;
      }
      if (window.first == stretch.first ||
          !search_scenario(strip.excerpt(window, relaxed.from_left[window.first], ahead).network, control))
        return window;
    }
  }
  return std::nullopt;
}

// Touches less than half of the stretch on either side, so all seams can be mended at once.
bool mend_seam(const Strip& strip, std::size_t seam, const Messages& relaxed, std::span<const dbm::Zone> fixed,
               Scenario& scenario, Control& control) {
  constexpr std::size_t kWidestMargin = Strip::kShortestStretch / 4;
  constexpr std::size_t kSeen = kWidestMargin * 3 / 2;
  std::vector<dbm::Zone> from_right(kSeen + 1, relaxed.from_right[seam + kSeen]);
  for (std::size_t step = kSeen; step-- > 0;)
    from_right[step] = strip.pass_left(seam + step, scenario, from_right[step + 1], control).value();
  for (std::size_t margin = 1; margin <= kWidestMargin; margin *= 2) {
    if (choose_in(strip.excerpt({seam - margin, seam + margin}, fixed[seam - margin], from_right[margin]), scenario,
                  control))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Window> slide(const Strip& strip, const Messages& relaxed, Scenario& scenario, Control& control) {
  std::vector<dbm::Zone> fixed(strip.size() + 1);
  return slide_within(strip, {0, strip.size()}, relaxed, scenario, fixed, control);
}

std::optional<Messages> slide_in_stretches(const Strip& strip, const Messages& relaxed, Scenario& scenario,
                                           Control& control) {
  const std::vector<Window> stretches = strip.stretches();
  if (stretches.size() == 1) return std::nullopt;
  std::vector<dbm::Zone> fixed(strip.size() + 1);
  std::atomic<bool> has_failed = false;
  control.workers().for_each(stretches.size(), [&](std::size_t index) {
    if (!has_failed && slide_within(strip, stretches[index], relaxed, scenario, fixed, control)) has_failed = true;
  });
  control.workers().for_each(stretches.size() - 1, [&](std::size_t index) {
    if (!has_failed && !mend_seam(strip, stretches[index].last, relaxed, fixed, scenario, control)) has_failed = true;
  });
  return has_failed ? std::nullopt : pass_messages(strip, stretches, scenario, control);
}

}  // namespace taut::tcsp
