// The constraints of logical clocks as their definitions go: by how often each clock has ticked so far.
#pragma once

#include <deque>

#include "ccsl/specification.h"

namespace taut::ccsl::checker {

class History {
 public:
  explicit History(const Specification& specification);

  // The constraints have the numbers below this.
  [[nodiscard]] std::size_t constraints() const { return clocks_.size(); }
  // Whether a constraint allows a step depends only on these.
  [[nodiscard]] const std::vector<ClockIndex>& clocks_of(std::size_t constraint) const { return clocks_[constraint]; }
  [[nodiscard]] bool allows(std::size_t constraint, const Step& step) const;
  [[nodiscard]] std::int64_t count(ClockIndex clock) const { return counts_[clock]; }

  // False, and without effect, if the step is empty or breaks a constraint.
  [[nodiscard]] bool take(const Step& step);

 private:
  [[nodiscard]] std::int64_t count_after(const Step& step, ClockIndex clock) const {
    return counts_[clock] + (step[clock] ? 1 : 0);
  }
  [[nodiscard]] bool allows(const Link& link, const Step& step) const;
  [[nodiscard]] bool allows(const Extremum& extremum, const Step& step) const;
  [[nodiscard]] bool allows(const Filter& filter, const Step& step) const;
  [[nodiscard]] bool is_due(std::size_t delay, const Step& step) const;

  const Specification& specification_;
  std::vector<std::vector<ClockIndex>> clocks_;
  std::vector<std::int64_t> counts_;
  std::vector<std::deque<std::int64_t>> due_;  // by register: the counts of its base at which ticks will come out
};

}  // namespace taut::ccsl::checker
