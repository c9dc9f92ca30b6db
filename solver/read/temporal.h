// Reads formulas of LTL and of CCTL, within a language that says what their atoms and bounds are.
#pragma once

#include <functional>
#include <optional>

#include "explore/temporal.h"
#include "text/scanner.h"

namespace taut::read {

struct TemporalSyntax {
  std::function<std::uint32_t()> read_atom;
  // Only branching time has these two. The second stands for the bound 1.
  std::function<std::uint32_t()> read_bound{};
  std::uint32_t one = 0;
};

explore::TemporalFormula read_temporal(text::Scanner& scanner, const TemporalSyntax& syntax);

}  // namespace taut::read
