// Exact sets of numbers, as sorted unions of intervals that neither overlap nor touch.
//
// Union, intersection and difference are linear merges. The sum, `maximum` and `co_maximum` take every pair of
// intervals; the last two are the operators max and co-max of the timed-MSC tightening algorithm.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/cut.h"

namespace taut::inline base {

template <class Word>
struct BasicInterval {
  using End = BasicCut<Word>;

  End low = End::minus_infinity();
  End high = End::infinity();

  static constexpr BasicInterval closed(Word low, Word high) { return {End::below(low), End::above(high)}; }
  static constexpr BasicInterval at_least(Word low) { return {End::below(low), End::infinity()}; }
  static constexpr BasicInterval up_to(End high) { return {End::minus_infinity(), high}; }

  [[nodiscard]] constexpr bool empty() const { return low >= high; }
  [[nodiscard]] constexpr BasicInterval negated() const { return {high.mirror(), low.mirror()}; }
  [[nodiscard]] constexpr bool covers(BasicInterval other) const { return low <= other.low && other.high <= high; }

  friend constexpr BasicInterval operator&(BasicInterval a, BasicInterval b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
  }
  friend constexpr bool operator==(BasicInterval, BasicInterval) = default;
};

template <class Word>
class BasicIntervalSet {
 public:
  using Piece = BasicInterval<Word>;

  BasicIntervalSet() = default;
  BasicIntervalSet(Piece piece) { add(piece); }
  // The pieces may be empty, overlap and come in any order.
  explicit BasicIntervalSet(std::vector<Piece> pieces);
  explicit BasicIntervalSet(std::span<const Piece> pieces)
      : BasicIntervalSet(std::vector<Piece>(pieces.begin(), pieces.end())) {}

  static BasicIntervalSet everything() { return Piece{}; }

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  // The smallest interval around a set that is not empty.
  [[nodiscard]] Piece hull() const { return {pieces_.front().low, pieces_.back().high}; }
  // The first piece that ends beyond the cut. There must be one.
  [[nodiscard]] Piece first_beyond(BasicCut<Word> cut) const {
    return *std::ranges::upper_bound(pieces_, cut, {}, &Piece::high);
  }
  [[nodiscard]] bool meets(Piece piece) const;
  [[nodiscard]] bool covers(Piece piece) const;

  void add(Piece piece);
  void remove(Piece piece);

  [[nodiscard]] BasicIntervalSet negated() const;
  [[nodiscard]] BasicIntervalSet complement() const;
  [[nodiscard]] BasicIntervalSet operator|(const BasicIntervalSet& other) const;
  [[nodiscard]] BasicIntervalSet operator&(const BasicIntervalSet& other) const;
  [[nodiscard]] BasicIntervalSet operator-(const BasicIntervalSet& other) const { return *this & other.complement(); }
  // Every x + y.
  [[nodiscard]] BasicIntervalSet operator+(const BasicIntervalSet& other) const;
  // Every max(x, y): the length of two parallel branches.
  [[nodiscard]] BasicIntervalSet maximum(const BasicIntervalSet& other) const;
  // What remains of this branch's lengths beside a branch of lengths `other`. For each pair of intervals it is ours
  // if the two are disjoint, and otherwise everything from 0 to our upper end. Sound, but not exact.
  [[nodiscard]] BasicIntervalSet co_maximum(const BasicIntervalSet& other) const;

  friend bool operator==(const BasicIntervalSet&, const BasicIntervalSet&) = default;

 private:
  std::vector<Piece> pieces_;
};

extern template class BasicIntervalSet<Ticks>;
extern template class BasicIntervalSet<Int128>;

using Interval = BasicInterval<Ticks>;
using IntervalSet = BasicIntervalSet<Ticks>;

}  // namespace taut::inline base
