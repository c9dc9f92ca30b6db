// One schedule, with each step picked from the allowed ones by policies.
#pragma once

#include "base/random.h"
#include "ccsl/counters.h"

namespace taut::ccsl {

struct Policy {
  enum class Kind : std::uint8_t { random, maximal, minimal, lazy, active };

  Kind kind;
  std::vector<ClockIndex> clocks{};  // of the last two
};

// Each policy narrows the choice that those before it have left, and chance decides the rest. Nothing in a deadlock.
std::optional<Step> pick_step(const Counters& counters, const State& state, std::span<const Policy> policies,
                              Random& random, Control& control);

// It is shorter if it ends in a deadlock. The checker has replayed it.
std::vector<Step> make_schedule(const Specification& specification, std::size_t length,
                                std::span<const Policy> policies, std::uint64_t seed, Control& control);

}  // namespace taut::ccsl
