// Numeric terms. Each is a list of cases, of which exactly one applies, so `ite` never needs a point of its own.
#pragma once

#include "base/limits.h"
#include "smt/terms.h"

namespace taut::smt {

// The coefficient of each point, none of them zero. That of kOrigin is the constant.
using Linear = std::map<std::uint32_t, Rational>;

// Thrown for a term outside difference logic, or beyond a limit. The reader adds its place.
class Unsupported : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require_within(const Limit& bound, std::uint64_t count) {
  if (count > bound.most) throw Unsupported(bound.message());
}

// Products of products would otherwise fill the memory.
void require_few_digits(const Rational& number);

// factor * (to - from) + constant. The factor is positive, unless both points are kOrigin.
struct Multiple {
  Pair pair{kOrigin, kOrigin};
  Rational factor{};
  Rational constant{};
};

class Number {
 public:
  Number() = default;
  explicit Number(const Rational& constant);
  // The difference of two points, either of which may be kOrigin, and a constant.
  Number(Pair pair, std::int64_t constant);

  static Number choose(Terms& terms, Truth condition, const Number& then, const Number& otherwise);
  // This, and `factor` times the other.
  [[nodiscard]] Number plus(Terms& terms, const Rational& factor, const Number& other) const;
  [[nodiscard]] std::optional<Rational> constant() const;
  [[nodiscard]] std::optional<Multiple> multiple() const;

  [[nodiscard]] Truth below_zero(Terms& terms, bool or_zero) const;
  [[nodiscard]] Truth is_zero(Terms& terms) const;
  [[nodiscard]] Rational evaluate(const Terms& terms, const Valuation& valuation) const;

 private:
  void add_case(Terms& terms, Linear value, Truth condition);

  std::map<Linear, Truth> cases_;
};

}  // namespace taut::smt
