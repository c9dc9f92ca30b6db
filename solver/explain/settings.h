// How a question is to be answered. No setting changes a proved verdict or an exact value.
#pragma once

#include <cstdint>
#include <optional>

#include "explain/conflict.h"
#include "tcsp/solve.h"

namespace taut::explain {

constexpr std::uint32_t kLargestCapacity = 10'000;

struct Settings {
  tcsp::Method method = tcsp::Method::learning;
  bool all_pairs = false;
  std::uint64_t conflict_budget = kUsualConflictBudget;
  bool shows_worst_cases = true;  // with their timings and terms
  // How many rounds of a graph's loops a search may take. Without it, the search ends after a fixed amount of work.
  std::optional<std::uint32_t> depth;
  std::optional<std::uint32_t> capacity{};  // of the queues between machines
  std::optional<std::uint32_t> steps{};     // of the schedules of logical clocks
};

}  // namespace taut::explain
