// Whether a network can be unfolded, and which of its processes must be unfolded together.
#pragma once

#include <optional>

#include "automata/clock_limits.h"

namespace taut::automata {

// What keeps the network from being unfolded, if anything does.
std::optional<Remark> obstacle_to_unfolding(const System& system);

// Whether there are several processes, and none of them takes part in every sync.
bool has_concurrent_syncs(const System& system);

// Processes that never synchronise still share time. They are unfolded apart if all can wait for ever before they
// begin, since then each state can be reached at any late date; or if none has a cycle, since then all dates are found.
struct Grouping {
  std::vector<std::vector<std::uint32_t>> groups;
  bool keeps_dates = false;
};
Grouping group_processes(const System& system, const StaticLimits& limits);

// By array, the process that uses each, or kNobody. They are not shared.
inline constexpr std::uint32_t kNobody = UINT32_MAX;
struct Owners {
  std::vector<std::uint32_t> integers;
  std::vector<std::uint32_t> clocks;
  std::optional<Remark> shared{};
};
Owners owners_in(const System& system);

}  // namespace taut::automata
