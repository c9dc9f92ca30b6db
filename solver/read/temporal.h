// Reads formulas of LTL and of CCTL.
#pragma once

#include <functional>
#include <optional>

#include "explore/temporal.h"
#include "text/tokens.h"

namespace taut::read {

struct TemporalSyntax {
  std::function<std::uint32_t()> read_atom;
  // Only branching time has these two. The second stands for the bound 1.
  std::function<std::uint32_t()> read_bound{};
  std::uint32_t one = 0;
};

explore::TemporalFormula read_temporal(text::Tokens& tokens, const TemporalSyntax& syntax);

}  // namespace taut::read
