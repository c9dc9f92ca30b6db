#include "smt/numbers.h"

namespace taut::smt {
namespace {

Linear sum(Linear left, const Rational& factor, const Linear& right) {
  for (const auto& [point, coefficient] : right) {
    left[point] += factor * coefficient;
    require_few_digits(left[point]);
    if (left[point].numerator() == 0) left.erase(point);
  }
  return left;
}

Multiple as_multiple(const Linear& value) {
  Multiple result;
  for (const auto& [point, coefficient] : value) {
    if (point == kOrigin) {
      result.constant = coefficient;
      continue;
    }
    PointId& end = coefficient.numerator() > 0 ? result.pair.to : result.pair.from;
    if (end != kOrigin || (result.factor.numerator() != 0 && result.factor != abs(coefficient)))
      throw Unsupported("this compares more than the difference of two variables with a constant");
    end = PointId(point);
    result.factor = abs(coefficient);
  }
  return result;
}

Truth compare_with_zero(Terms& terms, const Linear& value, bool or_zero) {
  const auto [pair, factor, constant] = as_multiple(value);
  if (factor.numerator() != 0) return terms.bound(pair, -constant / factor, !or_zero);
  return constant.numerator() < (or_zero ? 1 : 0) ? Terms::kTrue : ~Terms::kTrue;
}

}  // namespace

void require_few_digits(const Rational& number) {
  static const Whole kTooLarge = pow(Whole(10), limit("smt-digits").most);
  if (abs(number.numerator()) >= kTooLarge || number.denominator() >= kTooLarge)
    throw Unsupported(limit("smt-digits").message());
}

Number::Number(const Rational& constant) {
  cases_.emplace(constant.numerator() == 0 ? Linear() : Linear{{kOrigin, constant}}, Terms::kTrue);
}

Number::Number(Pair pair, std::int64_t constant) {
  Linear value;
  if (constant != 0) value[kOrigin] = Rational(Whole(constant));
  if (pair.to != kOrigin) value[pair.to] = Rational(1);
  if (pair.from != kOrigin) value[pair.from] = Rational(-1);
  cases_.emplace(std::move(value), Terms::kTrue);
}

void Number::add_case(Terms& terms, Linear value, Truth condition) {
  if (condition == ~Terms::kTrue) return;
  const auto [known, is_new] = cases_.try_emplace(std::move(value), condition);
  if (!is_new) known->second = terms.any({known->second, condition});
}

Number Number::choose(Terms& terms, Truth condition, const Number& then, const Number& otherwise) {
  require_within(limit("smt-cases"), then.cases_.size() + otherwise.cases_.size());
  Number result;
  for (const auto& [value, guard] : then.cases_) result.add_case(terms, value, terms.all({condition, guard}));
  for (const auto& [value, guard] : otherwise.cases_) result.add_case(terms, value, terms.all({~condition, guard}));
  return result;
}

Number Number::plus(Terms& terms, const Rational& factor, const Number& other) const {
  require_within(limit("smt-cases"), cases_.size() * other.cases_.size());
  Number result;
  for (const auto& [left, first] : cases_) {
    for (const auto& [right, second] : other.cases_)
      result.add_case(terms, sum(left, factor, right), first == Terms::kTrue ? second : terms.all({first, second}));
  }
  return result;
}

std::optional<Rational> Number::constant() const {
  if (cases_.size() != 1) return std::nullopt;
  const Linear& only = cases_.begin()->first;
  if (only.size() > only.count(kOrigin)) return std::nullopt;
  return only.empty() ? Rational() : only.at(kOrigin);
}

std::optional<Multiple> Number::multiple() const {
  try {
    return cases_.size() == 1 ? std::optional(as_multiple(cases_.begin()->first)) : std::nullopt;
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

Truth Number::below_zero(Terms& terms, bool or_zero) const {
  Truths ways;
  for (const auto& [value, guard] : cases_)
    ways.push_back(terms.all({guard, compare_with_zero(terms, value, or_zero)}));
  return terms.any(std::move(ways));
}

Truth Number::is_zero(Terms& terms) const {
  Truths ways;
  for (const auto& [value, guard] : cases_)
    ways.push_back(terms.all({guard, compare_with_zero(terms, value, true), ~compare_with_zero(terms, value, false)}));
  return terms.any(std::move(ways));
}

Rational Number::evaluate(const Terms& terms, const Valuation& valuation) const {
  std::vector<Truth> guards;
  for (const auto& [value, guard] : cases_) guards.push_back(guard);
  const std::vector<bool> applies = terms.evaluate(guards, valuation);
  Rational total;
  for (const auto& [point, coefficient] :
       std::next(cases_.begin(), std::ranges::find(applies, true) - applies.begin())->first)
    total += point == kOrigin ? coefficient : coefficient * valuation.of(point);
  return total;
}

}  // namespace taut::smt
