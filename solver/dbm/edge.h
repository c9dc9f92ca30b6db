// The encoding of difference bounds as plain integers for the kernels.
//
// The weight of "<= v" is v * K and that of "< v" is v * K - 1. With K at least the number of points, the strict
// edges of a simple path never add up to a whole tick, so integer shortest paths decide dense time exactly and a
// kernel needs only add and min. Where no bound is strict, K = 1 does.
#pragma once

#include <bit>
#include <span>

#include "base/difference.h"

namespace taut::dbm {

class Weights {
 public:
  // K = 1. A strict bound then means one tick less, as it does among integers.
  static Weights integral() { return Weights(0); }
  // K = 2. Exact when the only strict bounds are the two ends of one difference.
  static Weights halves() { return Weights(1); }
  static Weights dense(std::size_t points) { return Weights(std::bit_width(points | 1)); }

  template <class Word = Int128>
  [[nodiscard]] Word of(Cut bound) const {
    return (static_cast<Word>(bound.value()) << shift_) - (bound.is_above() ? 0 : 1);
  }

  template <class Word>
  [[nodiscard]] Cut cut(Word weight) const {
    const Word value = -(-weight >> shift_);
    return Cut::beside(static_cast<Ticks>(value), value << shift_ == weight);
  }

 private:
  explicit Weights(std::size_t shift) : shift_(static_cast<int>(shift)) {}

  int shift_;
};

}  // namespace taut::dbm
