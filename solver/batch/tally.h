// Counts the verdicts of a suite, and what they amount to beside those that were expected.
#pragma once

#include <array>

#include <cstdint>
#include <string>
#include "base/verdict.h"

namespace taut::batch {

// An expected verdict holds, whichever it is, and a proof or a refutation that was not expected fails.
constexpr Verdict outcome_of(Verdict verdict, std::optional<Verdict> expected) {
  if (!expected) return verdict;
  if (verdict == *expected) return Verdict::holds;
  return verdict == Verdict::holds ? Verdict::fails : verdict;
}

struct Tally {
  std::array<std::uint64_t, kVerdicts.size()> verdicts{};
  std::uint64_t expected = 0;  // those that had an expected verdict
  std::uint64_t unexpected = 0;
  std::uint64_t unsolved = 0;
  std::uint64_t warned = 0;          // those that have warnings
  std::uint64_t parts = 0;           // of split problems: they are solved, but their verdicts say nothing by themselves
  Verdict outcome = Verdict::holds;  // of the solved

  void add(Verdict verdict, std::optional<Verdict> expectation, bool has_warnings);
  [[nodiscard]] std::uint64_t solved() const;
  [[nodiscard]] Verdict status() const { return unsolved > 0 ? worse(outcome, Verdict::unknown) : outcome; }
  // Such as "12 hold, 1 fails".
  [[nodiscard]] std::string text() const;
};

}  // namespace taut::batch
