// The least or greatest value of a term among the models of others.
#pragma once

#include <functional>

#include "base/control.h"
#include "evidence/extremes.h"
#include "smt/numbers.h"

namespace taut::smt {

struct Objective {
  Multiple term;
  bool is_maximum;
};

struct Optimum {
  std::vector<evidence::Extreme> extremes;  // by objective
  std::optional<Valuation> model{};         // the best so far, which the checker has passed
};

// Each objective counts among the best models for those before it. Where there are no best, since the extreme is not
// attained, nothing is found out about the rest. Calls `improved` after each better model. If this throws Undecided,
// `best` is sound.
void optimise(Terms& terms, std::vector<Truth> asserted, Domain domain, std::span<const Objective> objectives,
              Optimum& best, const std::function<void()>& improved, Control& control);

}  // namespace taut::smt
