// What searches over zones look for.
#pragma once

#include "automata/aim.h"
#include "automata/trail.h"

namespace taut::automata {

// All its functions but `take` are called by many threads at once, and the first two may throw StepError.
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
  // Only a goal that any one run to it settles has an aim. Random walks then seek it too.
  [[nodiscard]] virtual std::optional<Aim> aim(Random& /*random*/) const { return std::nullopt; }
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

}  // namespace taut::automata
