// Times as users write them: exact decimals, and their conversion to the engine's ticks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/interval_set.h"

namespace taut::inline base {

// A whole number of 10^-18. What is written has at most 18 digits on either side of the point.
using Time = Int128;
using TimeCut = BasicCut<Time>;
using TimeInterval = BasicInterval<Time>;
using TimeSet = BasicIntervalSet<Time>;

inline constexpr int kTimeDigits = 18;

constexpr Int128 power_of_ten(int exponent) {
  Int128 power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

// Reads digits with at most one point among them. Gives nothing if there are too many.
std::optional<Time> parse_time(std::string_view digits);

// Plain decimal text for mantissa * 10^exponent.
std::string decimal_text(Int128 mantissa, int exponent);

// Such as "[0.5,2)+[4,4]", or "{}".
std::string to_string(const TimeSet& set);

// A time or a set in seconds, with each number in the unit that suits it: "[500ms,32s]+[12min,inf)".
std::string with_units(std::string_view plain);

// The length of a tick: the largest power of ten that divides every number shown to `admit`.
class Scale {
 public:
  void admit(const TimeSet& set, bool in_seconds = false);
  void admit(const Scale& other);

  [[nodiscard]] bool in_seconds() const { return in_seconds_; }
  [[nodiscard]] int exponent() const { return digits_ - kTimeDigits; }
  // The largest magnitude among the finite ends, in ticks. Check it against kMaxTicks before calling `ticks`.
  [[nodiscard]] Int128 extent(const TimeSet& set) const;
  [[nodiscard]] IntervalSet ticks(const TimeSet& set) const;
  [[nodiscard]] std::string text(Int128 ticks) const { return decimal_text(ticks, exponent()); }
  [[nodiscard]] std::string text(const IntervalSet& set) const;
  // The same for people.
  [[nodiscard]] std::string readable(std::string plain) const {
    return in_seconds_ ? with_units(plain) : std::move(plain);
  }
  [[nodiscard]] std::string readable(Int128 ticks) const { return readable(text(ticks)); }
  [[nodiscard]] std::string readable(const IntervalSet& set) const { return readable(text(set)); }

 private:
  bool in_seconds_ = false;
  int digits_ = 2 * kTimeDigits;
  Time tick_ = power_of_ten(2 * kTimeDigits);
};

}  // namespace taut::inline base
