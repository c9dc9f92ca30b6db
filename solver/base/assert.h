// For our own mistakes, never for bad input. It stays on in release builds, since `unknown` with an internal error is
// better than a wrong verdict.
#pragma once

#include <source_location>

namespace taut::inline base {

// Throws std::logic_error.
[[noreturn]] void fail_assertion(const char* condition, std::source_location where = std::source_location::current());

}  // namespace taut::inline base

#define TAUT_ASSERT(...) ((__VA_ARGS__) ? static_cast<void>(0) : ::taut::fail_assertion(#__VA_ARGS__))
