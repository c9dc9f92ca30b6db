// The questions about a specification of logical clocks. They throw Undecided if there is no answer within the budget
// of work or, where the options have a depth, within so many steps.
#pragma once

#include "ccsl/counters.h"
#include "ccsl/options.h"
#include "evidence/clocks.h"
#include "explore/temporal.h"

namespace taut::ccsl {

struct StateCounts {
  std::uint64_t states;
  std::uint64_t transitions;

  friend bool operator==(StateCounts, StateCounts) = default;
};
StateCounts count_states(const Specification& specification, const Options& options, Work budget, Control& control);

evidence::ClocksAnswer check_deadlock_free(const Specification& specification, const Options& options, Work budget,
                                           Control& control);
// Some schedule is a lasso: a stem, and a loop that repeats for ever.
evidence::ClocksAnswer check_periodic(const Specification& specification, const Options& options, Work budget,
                                      Control& control);
// There is an endless schedule, and every one meets the formula, whose atoms are clocks.
evidence::ClocksAnswer check_ltl(const Specification& specification, const explore::TemporalFormula& formula,
                                 const Options& options, Work budget, Control& control);

}  // namespace taut::ccsl
