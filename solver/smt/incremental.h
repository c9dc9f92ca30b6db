// Decides one list of terms after another, where each begins much as the last did.
//
// What two questions in a row begin with becomes the base of a lazy search, which is kept with its solution and with
// what it learns. The rest of a question is assumed, so it costs as much as it disturbs that solution. A question that
// turns out to be hard is solved from scratch.
#pragma once

#include <memory>

#include "base/control.h"
#include "smt/terms.h"

namespace taut::smt {

class IncrementalSolver {
 public:
  // The terms may grow between the questions.
  explicit IncrementalSolver(const Terms& terms);
  IncrementalSolver(const IncrementalSolver&) = delete;
  IncrementalSolver& operator=(const IncrementalSolver&) = delete;
  ~IncrementalSolver();

  // As `decide` of decision.h.
  std::optional<Valuation> decide(std::span<const Truth> asserted, Domain domain, Control& control);

 private:
  class Base;

  const Terms& terms_;
  std::vector<Truth> last_;
  std::unique_ptr<Base> base_;
};

}  // namespace taut::smt
