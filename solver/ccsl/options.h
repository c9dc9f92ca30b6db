// How far the schedules of logical clocks are followed.
#pragma once

#include <cstdint>
#include <optional>

namespace taut::ccsl {

struct Options {
  std::optional<std::uint32_t> depth{};  // of a search; without it, the search ends with its budget of work
  std::optional<std::uint32_t> steps{};  // of the schedules that are counted or made
  std::uint64_t seed = 1;
};

}  // namespace taut::ccsl
