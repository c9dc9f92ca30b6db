// The steps that a temporal property can see.
//
// The others change none of its atoms. So two runs that differ only in where those fall pass the same truth values,
// each perhaps for more or fewer steps, and only `X` can tell that. Whether a step is seen depends on its own processes
// alone, so it is the same in each order of concurrent steps.
#pragma once

#include "automata/query.h"
#include "automata/tables.h"

namespace taut::automata {

class Sight {
 public:
  Sight(const System& system, const LinearFormula& formula);
  // None of them depends on clocks.
  Sight(const System& system, std::initializer_list<const Condition*> conditions);

  [[nodiscard]] bool sees(const Values& before, const Values& after) const;

 private:
  explicit Sight(const System& system);
  void add(const Condition& condition);
  void add(TermId id);

  const System& system_;
  bool sees_all_ = false;
  std::vector<std::vector<bool>> locations_;  // by process
  std::vector<bool> integers_;
  std::vector<bool> routines_;  // that have been added
};

}  // namespace taut::automata
