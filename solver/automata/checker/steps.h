// The steps of some processes of a network, by the letter of the semantics. Only the evaluator of expressions and
// statements is shared with the searches.
#pragma once

#include <functional>
#include <optional>

#include "automata/checker/zone.h"

namespace taut::automata::checker {

// The location of each process, and then the integers. A process that is left out stays at its location 0.
using Discrete = std::vector<std::int32_t>;
// Edges that fire together, in the order of their updates.
using Firing = std::span<const std::uint32_t>;

// What the discrete part of a step does to the clocks.
struct Arrival {
  Discrete discrete;
  std::vector<Reset> resets;
  std::vector<Comparison> invariant;
  bool may_wait = true;

  // The values of the clocks after it, and after any wait. False if there are none.
  bool apply(const Zone& before, std::span<const std::uint32_t> clocks, Zone& after) const;
};

// For one thread. Whatever evaluates an expression throws StepError.
class Steps {
 public:
  // No sync joins one of the processes with any other.
  Steps(const System& system, std::vector<std::uint32_t> processes, Work budget);

  // Those whose integers meet the invariants. Each comes with a reset of all clocks.
  void for_each_start(const std::function<void(const Arrival&)>& visit);
  // Whatever their guards say.
  void for_each_firing(const Discrete& from, const std::function<void(Firing)>& visit);
  // These two are false if the integers forbid the step.
  bool find_guard(const Discrete& from, Firing firing, std::vector<Comparison>& guard) const;
  bool find_arrival(const Discrete& from, Firing firing, Arrival& arrival);

 private:
  [[nodiscard]] const Location& location_of(const Discrete& state, std::uint32_t process) const {
    return system_.processes[process].locations[state[process]];
  }
  bool add_comparisons(const Guard& guard, const Discrete& state, std::vector<Comparison>& comparisons) const;
  bool find_invariant(Arrival& arrival) const;
  void choose_starts(std::size_t index, Arrival& arrival, const std::function<void(const Arrival&)>& visit) const;
  void choose_edges(std::span<const Sync::Member> members, const Discrete& from,
                    const std::function<void(Firing)>& visit);

  const System& system_;
  std::vector<std::uint32_t> processes_;
  Evaluator evaluator_;
  std::vector<const Sync*> syncs_;
  std::vector<std::vector<std::vector<std::uint32_t>>> edges_;  // by process and location
  std::vector<bool> needs_sync_;                                // by edge
  std::vector<std::uint32_t> chosen_;
};

}  // namespace taut::automata::checker
