// Finds the variables that one concrete solution of the bounds so far does not yet settle.
//
// After a small change to a problem, most gaps are still avoided by times near the last solution. Deciding only the
// others makes a query cost as much as it disturbs, and not as much as the network is large.
#pragma once

#include <vector>

#include "search/formula.h"

namespace taut::search {

class Guide {
 public:
  // The weights of the formula fit into a matrix.
  Guide(const Formula& formula, dbm::Weights weights);

  // Appends the nearer side of each open gap that these times fall into. `values` is by literal, and 0 if open.
  void find_broken(std::span<const Int128> times, std::span<const std::int8_t> values, std::vector<Literal>& sides);
  // Values have been taken back since the last call.
  void reopen() { is_stale_ = true; }
  [[nodiscard]] bool has_only_gaps() const { return has_only_gaps_; }

 private:
  // `below` demands that the difference is at most `low`, and its negation that it is at least `high`.
  struct Gap {
    Ticks low;
    Ticks high;
    Pair pair;
    Literal below;
  };

  std::vector<Gap> gaps_;
  std::vector<std::uint32_t> open_;  // the open gaps, and some others
  bool is_stale_ = true;
  bool has_only_gaps_ = true;
};

}  // namespace taut::search
