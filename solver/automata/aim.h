// A rough measure of how far a state is from a goal. It only steers walks, so it may be wrong.
#pragma once

#include "automata/query.h"
#include "automata/tables.h"
#include "base/random.h"

namespace taut::automata {

// One way to meet a goal: of each choice in it, one side is taken at random. What it asks of clocks is left out.
class Aim {
 public:
  Aim(const System& system, const Condition& condition, Random& random);
  Aim(const System& system, const Labels& labels, Random& random);

  // How many edges the processes are then further from the wanted locations, or nearer if it is negative.
  [[nodiscard]] std::int64_t detour(const Transition& transition) const;
  [[nodiscard]] bool tests_integers() const { return !tests_.empty(); }
  // 0 if the integers are as wanted. Throws StepError and Undecided, as the evaluator does.
  [[nodiscard]] std::int64_t gap(const Evaluator& evaluator, const std::int32_t* integers) const;

 private:
  // A location that a process should be in, or else should leave.
  struct Place {
    std::uint32_t process;
    std::uint32_t location;
    bool is_wanted = true;
  };
  struct Test {
    TermId term;
    bool is_wanted;
  };

  void add(const Condition& condition, bool is_wanted, Random& random);
  void add(TermId whole, bool is_wanted, Random& random);
  void find_distances();

  const System& system_;
  std::vector<Place> places_;
  std::vector<Test> tests_;
  std::vector<std::vector<std::int32_t>> distances_;  // by process and location; empty for a process without a place
};

}  // namespace taut::automata
