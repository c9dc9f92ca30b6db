// Asks for a solution whose scenario shows a whole stretch of a target's values.
//
// Among many unions nearly every scenario is rigid, so plain queries creep through a range a tick at a time. A wide
// query demands that one of the target's two points can move by some play while all others stay. That costs little
// more, and shows as many values at once. If it fails, nothing follows.
#pragma once

#include "search/search.h"

namespace taut::tcsp {

class WideQueries {
 public:
  explicit WideQueries(const search::Formula& formula);

  // Whether the search now has a solution with the pair at the range's lower end. It is one of a matrix.
  bool find(search::Search& search, Pair pair, Interval range, Control& control);

 private:
  std::vector<std::vector<Edge>> edges_;                // by point
  std::vector<std::vector<search::Variable>> choices_;  // the same
  Ticks play_ = kMaxTicks;                              // the most that has been cheap of late
};

}  // namespace taut::tcsp
