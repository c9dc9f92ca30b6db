// A finite set of cells, as ranges that ascend and do not touch.
#pragma once

#include <algorithm>
#include <vector>

#include "verify/integer.h"

namespace taut::verify {

struct Range {
  Integer low;
  Integer high;

  friend bool operator==(const Range&, const Range&) = default;
};

class Cells {
 public:
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }

  void add(Range range) {
    if (range.low > range.high) return;
    const auto first = first_reaching(range.low - 1);
    auto last = first;
    for (; last != ranges_.end() && last->low <= range.high + 1; ++last)
      range = {std::min(range.low, last->low), std::max(range.high, last->high)};
    ranges_.insert(ranges_.erase(first, last), std::move(range));
  }

  // The greatest cell that is not in the set, and not above this one.
  [[nodiscard]] Integer last_outside(const Integer& cell) const {
    const auto around = first_reaching(cell);
    return around != ranges_.end() && around->low <= cell ? around->low - 1 : cell;
  }

  // The cells of the range that are not in the set.
  [[nodiscard]] std::vector<Range> outside(Range range) const {
    std::vector<Range> rest;
    for (auto own = first_reaching(range.low); own != ranges_.end() && own->low <= range.high; ++own) {
      if (range.low < own->low) rest.push_back({range.low, own->low - 1});
      range.low = own->high + 1;
    }
    if (range.low <= range.high) rest.push_back(range);
    return rest;
  }

 private:
  [[nodiscard]] std::vector<Range>::const_iterator first_reaching(const Integer& cell) const {
    return std::ranges::partition_point(ranges_, [&](const Range& own) { return own.high < cell; });
  }

  std::vector<Range> ranges_;
};

}  // namespace taut::verify
