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
//
// A large search gives a small share of its work to random walks towards its goals.
#pragma once

#include <memory>

#include "automata/checker/fixed_point.h"
#include "automata/goal.h"

namespace taut::automata {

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
