// Cuts of the time line, and all arithmetic on bounds.
//
// A cut lies just below or just above a number, so one word holds a value and its strictness: 2v is below v and
// 2v + 1 is above it. As an upper end, below(v) reads "< v" and above(v) reads "<= v"; as a lower end they read
// ">= v" and "> v". Cuts compare as their codes do, and an interval is empty unless its lower cut is the smaller.
#pragma once

#include <compare>
#include <cstdint>

namespace taut::inline base {

__extension__ using Int128 = __int128;

template <class Word>
constexpr Word magnitude(Word value) {
  return value < 0 ? -value : value;
}

template <class Word>
class BasicCut {
 public:
  constexpr BasicCut() = default;

  static constexpr BasicCut below(Word value) { return BasicCut(2 * value); }
  static constexpr BasicCut above(Word value) { return BasicCut((2 * value) + 1); }
  static constexpr BasicCut beside(Word value, bool is_above) { return is_above ? above(value) : below(value); }
  static constexpr BasicCut infinity() { return BasicCut(kInfinity); }
  static constexpr BasicCut minus_infinity() { return infinity().mirror(); }

  [[nodiscard]] constexpr Word value() const { return code_ >> 1; }
  [[nodiscard]] constexpr bool is_above() const { return (code_ & 1) != 0; }
  [[nodiscard]] constexpr bool finite() const { return code_ < kInfinity && code_ > 1 - kInfinity; }

  // The same cut on the negated line. It turns a lower end of x into an upper end of -x.
  [[nodiscard]] constexpr BasicCut mirror() const { return BasicCut(1 - code_); }

  // The sum of two upper ends, neither of them minus infinity. The caller has proved that it stays finite.
  friend constexpr BasicCut operator+(BasicCut a, BasicCut b) {
    if (a.code_ == kInfinity || b.code_ == kInfinity) return infinity();
    return BasicCut(a.code_ + b.code_ - ((a.code_ | b.code_) & 1));
  }

  friend constexpr auto operator<=>(BasicCut, BasicCut) = default;

 private:
  static constexpr Word kInfinity = Word{1} << ((8 * sizeof(Word)) - 2);

  constexpr explicit BasicCut(Word code) : code_(code) {}

  Word code_ = 0;
};

// The engine counts in ticks: whole multiples of a problem's finest decimal place.
using Ticks = std::int64_t;
using Cut = BasicCut<Ticks>;

// No sum of bounds along a path may reach this, so that two such sums can be added without a check.
inline constexpr Ticks kMaxTicks = Ticks{1} << 60;

// The upper end "<= 0": the bound of a point on itself. A cycle whose sum is smaller cannot be met.
inline constexpr Cut kZero = Cut::above(0);

}  // namespace taut::inline base
