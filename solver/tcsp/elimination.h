// An order in which to eliminate the points of a sparse network, and the chordal graph that this gives.
//
// Eliminating a point joins all of its remaining neighbours. Taking a point of least degree each time keeps such new
// edges few. The order ends where what remains is so dense that a closure of all of it is faster.
#pragma once

#include <span>

#include "base/control.h"
#include "base/difference.h"

namespace taut::tcsp {

struct Elimination {
  std::vector<std::uint32_t> ranks{};  // by point
  std::uint32_t sparse = 0;            // the ranks from here on are the dense rest
  // For each rank below that, the ranks of its later neighbours, ascending. Each two of them are neighbours too.
  std::vector<std::size_t> starts{0};
  std::vector<std::uint32_t> later{};

  [[nodiscard]] std::span<const std::uint32_t> later_than(std::uint32_t rank) const {
    return {later.data() + starts[rank], later.data() + starts[rank + 1]};
  }
};

Elimination eliminate(std::size_t points, std::span<const Pair> edges, const Control& control);

}  // namespace taut::tcsp
