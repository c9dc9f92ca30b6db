// Reachability over zones, with inclusion and extrapolation, for any network.
//
// Extra-LU+ widens a zone beyond the largest lower and upper constants of its clocks, which leaves finitely many zones.
// It is sound because each valuation that it adds is simulated by one that was there: that one can take the same
// edges, after some delays. So the same locations and integers are reached, and each path of zones has a real run.
// (Behrmann, Bouyer, Larsen and Pelánek, "Lower and Upper Bounds in Zone-Based Abstractions of Timed Automata", 2006.)
// A zone that another one of its state covers is dropped, since the other can do all that it can.
//
// Nodes wait by how far their processes have gone round their cycles, and those that have gone equally far are expanded
// by all threads, each starting with those that it made. A zone holds only the active clocks, and its memory is used
// again once another covers it. The search always ends, so it has no budget of work.
#pragma once

#include <memory>

#include "automata/checker/fixed_point.h"
#include "automata/trail.h"

namespace taut::automata {

// Something that a search looks for. Its first two functions are called by many threads at once, and may throw
// StepError.
class Goal {
 public:
  explicit Goal(bool by_zones) : needs_zones(by_zones) {}
  Goal(const Goal&) = delete;
  Goal& operator=(const Goal&) = delete;
  virtual ~Goal() = default;

  // Nothing if that depends on the zone.
  [[nodiscard]] virtual std::optional<bool> is_met_at(const Values& state, Conditions& conditions) const = 0;
  // The conditions stand at the zone's state. No two calls at once have the same slot.
  virtual bool is_met_in(const dbm::Zone& /*zone*/, Conditions& /*conditions*/, const Visit& /*visit*/,
                         unsigned /*slot*/) {
    return false;
  }
  // Called once, while the search rests. So an answer is not lost if the search for other goals meets a limit.
  virtual void take(const Visit& visit) = 0;

  bool needs_zones;  // otherwise each state is asked about only once
  bool is_taken = false;
  std::optional<evidence::StepFault> fault;  // of its own functions
};

// A goal that looks at each zone of the states in which its condition may hold.
class GoalWithin : public Goal {
 public:
  explicit GoalWithin(const Condition& within) : Goal(true), condition(within) {}

  [[nodiscard]] std::optional<bool> is_met_at(const Values& state, Conditions& conditions) const final {
    return conditions.at_state(condition, state) == false ? std::optional(false) : std::nullopt;
  }

  const Condition& condition;
};

// The zones that a search has kept, by discrete state, in about the order in which those were found.
class FoundZones {
 public:
  using Read = std::function<void(const Visit*, dbm::Zone)>;

  FoundZones() = default;
  FoundZones(const FoundZones&) = delete;
  FoundZones& operator=(const FoundZones&) = delete;
  virtual ~FoundZones() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual const explore::StateWord* state(std::size_t index) const = 0;
  // `points` counts zero and the state's active clocks.
  virtual void read(std::size_t index, std::size_t points, const Read& visit) const = 0;
};

struct Reached {
  std::optional<Path> path;                  // to a state with all labels
  std::optional<evidence::StepFault> fault;  // the first in the file, of the steps that can be reached
  Trail trail_to_fault;                      // and to the state in which that step begins
  std::uint64_t discrete_states = 0;
  // They are all of them unless every goal was taken. It keeps the visits alive, and needs the tables.
  std::function<std::unique_ptr<FoundZones>()> zones{};
};

enum class Covering : std::uint8_t {
  inclusion,  // then the zones have every reachable valuation
  // Keeps fewer zones, which have each only up to simulation. That loses deadlocks, and gives no fixed point. Where
  // differences of clocks are tested, it is inclusion too.
  simulation,
};
// For a search that seeks no deadlock.
inline Covering loosest_covering(const Control& control) {
  return control.verifies() ? Covering::inclusion : Covering::simulation;
}

// Goes on until there are goals and all are taken, or else through the whole space. Throws Outgrown.
Reached search_zones(const Tables& tables, std::span<Goal* const> goals, Control& control,
                     Covering covering = Covering::inclusion);
// With no labels, the whole space is searched. It takes the loosest covering.
Reached search_zones(const Tables& tables, const Labels& labels, Control& control);

// A copy for the checker.
checker::FixedPoint fixed_point_of(const Tables& tables, const FoundZones& found, Control& control);
// The zones of the whole space, for a verdict that was found in another way. That is not worth any price, so this
// search throws Undecided beyond the budget. It takes one thread, since the work of several depends on chance.
checker::FixedPoint find_fixed_point(const Tables& tables, Control& control);

// Calls `search` until it returns true: again with larger guesses after Outgrown, and once more with symmetric limits
// if it returns false, as it does when what it saw in a widened zone is not real. The interest keeps what was learnt.
void with_tables(const System& system, Interest& interest, Control& control,
                 const std::function<bool(const Tables&)>& search);

}  // namespace taut::automata
