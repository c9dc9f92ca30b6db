// The reachable states of a network, as the configurations of its unfolding have them.
//
// Every reachable valuation is simulated by one of some configuration, at equal dates. With symmetric limits it has an
// equivalent one there.
#pragma once

#include "automata/configurations.h"

namespace taut::automata {

class Unfolded {
 public:
  // Gets a follower that has paused in what was sought.
  using Take = std::function<void(Follower&)>;

  // The network has no obstacle to its unfolding.
  Unfolded(const System& system, bool is_symmetric, Control& control);

  // Each calls `take` once if it finds something. False if it can neither find nor exclude that.
  [[nodiscard]] bool seek(const Condition& sought, const Take& take) const;
  [[nodiscard]] bool seek_time_lock(const Take& take) const;

  [[nodiscard]] const Tables& tables() const { return tables_; }

 private:
  // Whether some configuration has a real valuation that `narrow` leaves.
  bool find(const std::function<bool(const Values&, Conditions&)>& may_have, const Follower::Narrow& narrow,
            const Take& take) const;

  StaticLimits limits_;
  Tables tables_;
  Control& control_;
  std::unique_ptr<Configurations::Search> search_;
};

}  // namespace taut::automata
