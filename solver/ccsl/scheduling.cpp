#include "ccsl/scheduling.h"

#include <numeric>

namespace taut::ccsl {

std::optional<Step> pick_step(const Counters& counters, const State& state, std::span<const Policy> policies,
                              Random& random, Control& control) {
  const Choices choices(counters.specification(), counters.clauses_in(state), control);
  std::vector<ClockIndex> clocks(counters.specification().clocks.size());
  std::iota(clocks.begin(), clocks.end(), 0);
  std::vector<bool> forbidden(2 * clocks.size());
  if (!choices.sizes(forbidden).has_step()) return std::nullopt;
  // Makes the literal hold if the steps that remain then are good enough, and otherwise its negation.
  const auto prefer = [&](Literal literal, const auto& is_good) {
    if (forbidden[literal] || forbidden[literal ^ 1]) return;
    forbidden[literal ^ 1] = true;
    const Choices::Sizes sizes = choices.sizes(forbidden);
    if (!sizes.has_step() || !is_good(sizes)) std::vector<bool>::swap(forbidden[literal], forbidden[literal ^ 1]);
  };
  const auto any = [](Choices::Sizes /*sizes*/) { return true; };
  const auto by_chance = [&] {
    std::vector<ClockIndex> order = clocks;
    random.shuffle(order);
    for (const ClockIndex clock : order) prefer(random.percent(50) ? ticks(clock) : rests(clock), any);
  };
  for (const auto& [kind, own] : policies) {
    for (const ClockIndex clock : own) prefer(kind == Policy::Kind::lazy ? rests(clock) : ticks(clock), any);
    if (kind == Policy::Kind::random) by_chance();
    if (kind != Policy::Kind::maximal && kind != Policy::Kind::minimal) continue;
    const auto size = kind == Policy::Kind::maximal ? &Choices::Sizes::most : &Choices::Sizes::least;
    const std::uint32_t best = choices.sizes(forbidden).*size;
    for (const ClockIndex clock : clocks) {
      if (!counters.specification().clocks[clock].empty())
        prefer(ticks(clock), [&](Choices::Sizes sizes) { return sizes.*size == best; });
    }
  }
  by_chance();
  Step step;
  for (const ClockIndex clock : clocks) step.push_back(forbidden[rests(clock)]);
  return step;
}

std::vector<Step> make_schedule(const Specification& specification, std::size_t length,
                                std::span<const Policy> policies, std::uint64_t seed, Control& control) {
  const Counters counters(specification, 0, control);
  Random random(seed);
  std::vector<Step> steps;
  for (State state = counters.initial(); steps.size() < length;) {
    std::optional<Step> step = pick_step(counters, state, policies, random, control);
    if (!step) break;
    state = counters.after(std::move(state), steps.emplace_back(std::move(*step)));
  }
  return steps;
}

}  // namespace taut::ccsl
