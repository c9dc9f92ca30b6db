// Logical clocks and their constraints (CCSL). A schedule is a sequence of sets of clocks, none of them empty.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/source.h"

namespace taut::ccsl {

using ClockIndex = std::uint32_t;
// Twice a clock if it ticks, and one more if it does not.
using Literal = std::uint32_t;
using Clause = std::vector<Literal>;
constexpr Literal ticks(ClockIndex clock) { return 2 * clock; }
constexpr Literal rests(ClockIndex clock) { return (2 * clock) + 1; }

// By clock, whether it ticks.
using Step = std::vector<bool>;

// A precedence or a causality. It counts `initial` plus the ticks of `earlier` minus those of `later`.
struct Link {
  ClockIndex earlier;
  ClockIndex later;
  bool is_strict;
  std::uint32_t initial = 0;
  std::optional<std::uint32_t> most{};
};

// `result` has ticked as often as the fastest operand, or as the slowest.
struct Extremum {
  ClockIndex result;
  std::vector<ClockIndex> operands;
  bool is_fastest;
};

// `result` has those ticks of `source` at which a word has a 1. The word has `lead_in` letters, and then a period for
// ever.
struct Filter {
  ClockIndex result;
  ClockIndex source;
  std::uint32_t lead_in;
  std::uint32_t period;
  std::vector<std::uint32_t> ones;  // ascending
};

// A tick of `source` comes out as `result` at the `length`-th later tick of `base`.
struct Register {
  ClockIndex result;
  ClockIndex source;
  ClockIndex base;
  std::uint32_t length;  // at least 1
};

struct Specification {
  std::vector<std::string> clocks;  // the part of an expression has no name
  std::vector<Clause> clauses;      // that hold in every step
  std::vector<Link> links;
  std::vector<Extremum> extrema;
  std::vector<Filter> filters;
  std::vector<Register> registers;
  std::vector<Remark> warnings;
};

}  // namespace taut::ccsl
