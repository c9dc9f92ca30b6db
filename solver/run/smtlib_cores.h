// Why a question of an SMT-LIB script is `unsat`: as few of its assertions or assumptions as the effort allows.
//
// Cores are looked for only when they are asked for, so a `check-sat` costs the same with and without them.
#pragma once

#include "read/smtlib/assertions.h"
#include "search/cores.h"

namespace taut::run {

struct CoreEffort {
  std::uint64_t conflicts;  // that the refutation met
  Work budget;              // as that of explain::find_conflict
  unsigned stretch = 1;     // multiplies the allowance for trials under assumptions
};

// The suspects have no model beside the given terms. A limit does not throw here; it only leaves the core larger.
search::Core core_among(const read::smtlib::AssertionStack& stack, std::span<const smt::Truth> given,
                        std::span<const smt::Truth> suspects, CoreEffort effort, Control& control);

// The responses about one `unsat`. The stack must stay as it was at the question.
class Unsatisfied {
 public:
  // `asked` has the terms of the assertions, and then those of the command's assumptions.
  Unsatisfied(const read::smtlib::AssertionStack& stack, std::shared_ptr<const read::smtlib::Expression> command,
              std::vector<smt::Truth> asked, std::uint64_t conflicts);

  // Assumptions that conflict with all assertions.
  std::string assumptions(Control& control);
  // The names of assertions that conflict with those assumptions and the assertions that have no name.
  std::string names(Control& control);

 private:
  const std::vector<std::uint32_t>& failed_assumptions(Control& control);

  const read::smtlib::AssertionStack& stack_;
  std::shared_ptr<const read::smtlib::Expression> command_;
  std::vector<smt::Truth> asked_;
  CoreEffort effort_;
  // Kept, since a limit or other threads could make a second search find others, which the names would not fit.
  std::optional<std::vector<std::uint32_t>> failed_;
};

}  // namespace taut::run
