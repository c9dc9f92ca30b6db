// How verdicts are spelled and combined.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "taut/verdict.h"

namespace taut::inline base {

inline constexpr std::array kVerdicts{Verdict::holds, Verdict::fails, Verdict::refused, Verdict::unknown};

constexpr std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::holds) return "holds";
  if (verdict == Verdict::fails) return "fails";
  return verdict == Verdict::refused ? "refused" : "unknown";
}

constexpr std::optional<Verdict> verdict_named(std::string_view name) {
  for (const Verdict verdict : kVerdicts) {
    if (name == to_string(verdict)) return verdict;
  }
  return std::nullopt;
}

// The verdict on two things together: the first of refused, fails, unknown and holds.
constexpr Verdict worse(Verdict a, Verdict b) {
  for (const Verdict verdict : {Verdict::refused, Verdict::fails, Verdict::unknown}) {
    if (a == verdict || b == verdict) return verdict;
  }
  return Verdict::holds;
}

}  // namespace taut::inline base
