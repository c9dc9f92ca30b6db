#include "smt/numbers.h"

namespace taut::smt {
namespace {

Linear sum(Linear left, const Rational& factor, const Linear& right) {
  for (const auto& [point, coefficient] : right) {
    left[point] += factor * coefficient;
    if (left[point].numerator() == 0) left.erase(point);
  }
  return left;
}

Truth compare_with_zero(Terms& terms, const Linear& value, bool or_zero) {
  Rational constant;
  Rational scale;
  Pair pair{kOrigin, kOrigin};
  for (const auto& [point, coefficient] : value) {
    if (point == kOrigin) {
      constant = coefficient;
      continue;
    }
    PointId& end = coefficient.numerator() > 0 ? pair.to : pair.from;
    if (end != kOrigin || (scale.numerator() != 0 && scale != abs(coefficient)))
      throw Unsupported("this compares more than the difference of two variables with a constant");
    end = PointId(point);
    scale = abs(coefficient);
  }
  if (scale.numerator() != 0) return terms.bound(pair, -constant / scale, !or_zero);
  return constant.numerator() < (or_zero ? 1 : 0) ? Terms::kTrue : ~Terms::kTrue;
}

}  // namespace

Number::Number(const Rational& constant) {
  cases_.emplace(constant.numerator() == 0 ? Linear() : Linear{{kOrigin, constant}}, Terms::kTrue);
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

Truth Number::below_zero(Terms& terms, bool or_zero) const {
  std::vector<Truth> ways;
  for (const auto& [value, guard] : cases_)
    ways.push_back(terms.all({guard, compare_with_zero(terms, value, or_zero)}));
  return terms.any(std::move(ways));
}

Truth Number::is_zero(Terms& terms) const {
  std::vector<Truth> ways;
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
