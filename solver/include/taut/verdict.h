// What Taut says about a problem.
#pragma once

#include <cstdint>

namespace taut::inline v1 {

// The value is the command's exit status.
enum class Verdict : std::uint8_t { holds = 0, fails = 1, refused = 2, unknown = 3 };

}  // namespace taut::inline v1
