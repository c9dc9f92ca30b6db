// How a question about charts and graphs is to be answered.
#pragma once

#include <optional>

#include "evidence/timing.h"
#include "explain/options.h"

namespace taut::msg {

struct Options : explain::Options {
  bool lists_paths = false;  // and solves each by itself, as a baseline
  // How many rounds of a graph's loops a search may take. Without it, the search ends with its budget of work.
  std::optional<std::uint32_t> depth{};
  Work most_work = kEndlessBudget;                       // of the run's budget
  bool finds_periods = false;                            // only for a caller that reads `Tightening::periods`
  evidence::Folding folding = evidence::Folding::large;  // the others are for comparing the methods

  [[nodiscard]] evidence::Folding folding_to_use() const { return lists_paths ? evidence::Folding::none : folding; }
};

}  // namespace taut::msg
