#include "ccsl/scheduling.h"

#include <functional>
#include <numeric>

#include "base/assert.h"
#include "ccsl/checker/replay.h"

namespace taut::ccsl {

namespace {

// Narrows the allowed steps by one clock at a time, always keeping some.
class Narrowing {
 public:
  Narrowing(const Choices& choices, const std::vector<std::string>& names)
      : choices_(choices), names_(names), forbidden_(2 * names.size()) {}

  [[nodiscard]] bool has_step() const { return choices_.sizes(forbidden_).has_step(); }

  void follow(const Policy& policy, Random& random) {
    const auto& [kind, clocks] = policy;
    for (const ClockIndex clock : clocks) prefer(kind == Policy::Kind::lazy ? rests(clock) : ticks(clock));
    if (kind == Policy::Kind::random) by_chance(random);
    if (kind == Policy::Kind::maximal) by_size(&Choices::Sizes::most);
    if (kind == Policy::Kind::minimal) by_size(&Choices::Sizes::least);
  }

  Step finish(Random& random) {
    by_chance(random);
    Step step;
    for (ClockIndex clock = 0; clock < names_.size(); ++clock) step.push_back(forbidden_[rests(clock)]);
    TAUT_ASSERT(std::ranges::count(step, true) > 0);
    return step;
  }

 private:
  // Makes the literal hold if the steps that remain then are good enough, and otherwise its negation.
  void prefer(Literal literal, const std::function<bool(Choices::Sizes)>& is_good = {}) {
    if (forbidden_[literal] || forbidden_[literal ^ 1]) return;
    forbidden_[literal ^ 1] = true;
    const Choices::Sizes sizes = choices_.sizes(forbidden_);
    if (!sizes.has_step() || (is_good && !is_good(sizes)))
      std::vector<bool>::swap(forbidden_[literal], forbidden_[literal ^ 1]);
  }

  void by_chance(Random& random) {
    std::vector<ClockIndex> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    for (const ClockIndex clock : order) prefer(random.percent(50) ? ticks(clock) : rests(clock));
  }

  void by_size(std::uint32_t Choices::Sizes::* size) {
    const std::uint32_t best = choices_.sizes(forbidden_).*size;
    for (ClockIndex clock = 0; clock < names_.size(); ++clock) {
      if (!names_[clock].empty()) prefer(ticks(clock), [&](Choices::Sizes sizes) { return sizes.*size == best; });
    }
  }

  const Choices& choices_;
  const std::vector<std::string>& names_;
  std::vector<bool> forbidden_;
};

}  // namespace

std::optional<Step> pick_step(const Counters& counters, const State& state, std::span<const Policy> policies,
                              Random& random, Control& control) {
  const Choices choices(counters.specification(), counters.clauses_in(state), control);
  Narrowing narrowing(choices, counters.specification().clocks);
  if (!narrowing.has_step()) return std::nullopt;
  for (const Policy& policy : policies) narrowing.follow(policy, random);
  return narrowing.finish(random);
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
  if (steps.size() < length) {
    checker::confirm_deadlock(specification, steps, control);
  } else {
    checker::confirm_steps(specification, steps);
  }
  return steps;
}

}  // namespace taut::ccsl
