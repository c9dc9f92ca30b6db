// Whole numbers without a bound. Nearly all fit into one word, and those cost no allocation.
#pragma once

#include <compare>
#include <memory>

#include "base/rational.h"

namespace taut::verify {

class Integer {
 public:
  Integer(std::int64_t value = 0) : small_(value) {}
  explicit Integer(const Whole& value) {
    if (value >= INT64_MIN && value <= INT64_MAX) {
      small_ = static_cast<std::int64_t>(value);
    } else {
      large_ = std::make_shared<const Whole>(value);
    }
  }

  [[nodiscard]] Whole whole() const { return large_ ? *large_ : Whole(small_); }
  [[nodiscard]] bool is_odd() const { return large_ ? *large_ % 2 != 0 : (small_ & 1) != 0; }

  // The quotient is rounded down, so the rest is not negative. The divisor is positive.
  [[nodiscard]] std::pair<Integer, Integer> divided_by(const Integer& divisor) const {
    const bool is_large = large_ || divisor.large_;
    const Integer quotient = is_large ? Integer(whole() / divisor.whole()) : small_ / divisor.small_;
    const Integer rest = is_large ? Integer(whole() % divisor.whole()) : small_ % divisor.small_;
    return rest < 0 ? std::pair(quotient - 1, rest + divisor) : std::pair(quotient, rest);
  }

  [[gnu::always_inline]] friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    return a.large_ || b.large_ || __builtin_add_overflow(a.small_, b.small_, &sum) ? exact(a, 1, b) : sum;
  }
  [[gnu::always_inline]] friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t rest = 0;
    return a.large_ || b.large_ || __builtin_sub_overflow(a.small_, b.small_, &rest) ? exact(a, -1, b) : rest;
  }
  Integer operator-() const { return 0 - *this; }
  [[gnu::always_inline]] friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.large_ || b.large_ ? order(a, b) <=> 0 : a.small_ <=> b.small_;
  }
  friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

 private:
  [[gnu::noinline]] static Integer exact(const Integer& a, int sign, const Integer& b) {
    return Integer(a.whole() + (sign * b.whole()));
  }
  [[gnu::noinline]] static int order(const Integer& a, const Integer& b) { return a.whole().compare(b.whole()); }

  std::int64_t small_ = 0;
  std::shared_ptr<const Whole> large_;
};

}  // namespace taut::verify
