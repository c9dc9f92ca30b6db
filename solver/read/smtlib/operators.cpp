#include "read/smtlib/operators.h"

#include <fmt/format.h>

#include <charconv>

#include "base/time.h"

namespace taut::read::smtlib {
namespace {

using Operands = std::span<const Value>;

smt::Truths truths_of(Operands operands) {
  smt::Truths truths;
  for (const Value& operand : operands) truths.push_back(as_truth(operand));
  return truths;
}

// Nothing if `a + sign * b` is no Difference, or either is none.
std::optional<Difference> simple_sum(const Value& a, int sign, const Value& b) {
  const auto* left = std::get_if<Difference>(&a);
  const auto* right = std::get_if<Difference>(&b);
  if (left == nullptr || right == nullptr) return std::nullopt;
  const auto [plus, minus] = sign > 0 ? std::pair(right->plus, right->minus) : std::pair(right->minus, right->plus);
  constexpr std::uint32_t kNone = smt::kOrigin;
  if ((left->plus != kNone && plus != kNone) || (left->minus != kNone && minus != kNone)) return std::nullopt;
  Difference sum{left->plus + plus, left->minus + minus, left->constant + (sign * right->constant)};
  if (sum.plus == sum.minus) sum.plus = sum.minus = kNone;
  if (magnitude(sum.constant) >= power_of_ten(kTimeDigits)) return std::nullopt;
  return sum;
}

smt::Truth below_zero(smt::Terms& terms, Difference value, bool or_zero) {
  if (value.plus != value.minus)
    return terms.bound({PointId(value.minus), PointId(value.plus)}, -value.constant, 1, !or_zero);
  return value.constant < (or_zero ? 1 : 0) ? smt::Terms::kTrue : ~smt::Terms::kTrue;
}

smt::Number difference(smt::Terms& terms, const Value& a, const Value& b) {
  return as_number(a)->plus(terms, Rational(-1), *as_number(b));
}

smt::Number scaled(smt::Terms& terms, const Rational& factor, const smt::Number& number) {
  return smt::Number(Rational()).plus(terms, factor, number);
}

smt::Truth equal(smt::Terms& terms, const Value& a, const Value& b) {
  if (const auto simple = simple_sum(a, -1, b))
    return terms.all({below_zero(terms, *simple, true), ~below_zero(terms, *simple, false)});
  return is_boolean(a) ? ~terms.differ(as_truth(a), as_truth(b)) : difference(terms, a, b).is_zero(terms);
}

template <smt::Truth (*kRelation)(smt::Terms&, const Value&, const Value&)>
Value chain(smt::Terms& terms, Operands operands) {
  smt::Truths links;
  for (std::size_t next = 1; next < operands.size(); ++next)
    links.push_back(kRelation(terms, operands[next - 1], operands[next]));
  return terms.all(std::move(links));
}

template <bool kAscends, bool kOrEqual>
smt::Truth ordered(smt::Terms& terms, const Value& a, const Value& b) {
  if (const auto simple = simple_sum(kAscends ? a : b, -1, kAscends ? b : a))
    return below_zero(terms, *simple, kOrEqual);
  return difference(terms, kAscends ? a : b, kAscends ? b : a).below_zero(terms, kOrEqual);
}

Value distinct(smt::Terms& terms, Operands operands) {
  smt::require_within(limit("smt-distinct"), operands.size());
  smt::Truths pairs;
  for (std::size_t second = 1; second < operands.size(); ++second) {
    for (const Value& first : operands.first(second)) pairs.push_back(~equal(terms, first, operands[second]));
  }
  return terms.all(std::move(pairs));
}

Value implies(smt::Terms& terms, Operands operands) {
  smt::Truths counterexample = truths_of(operands);
  counterexample.back() = ~counterexample.back();
  return ~terms.all(std::move(counterexample));
}

Value exclusive_or(smt::Terms& terms, Operands operands) {
  smt::Truth odd = ~smt::Terms::kTrue;
  for (const smt::Truth operand : truths_of(operands)) odd = terms.differ(odd, operand);
  return odd;
}

Value if_then_else(smt::Terms& terms, Operands operands) {
  const smt::Truth condition = as_truth(operands[0]);
  if (is_boolean(operands[1])) return terms.choose(condition, as_truth(operands[1]), as_truth(operands[2]));
  return value_of(smt::Number::choose(terms, condition, *as_number(operands[1]), *as_number(operands[2])));
}

template <int kSign>
Value add_up(smt::Terms& terms, Operands operands) {
  Value total = operands.size() == 1 ? Difference() : operands[0];
  for (const Value& next : operands.subspan(operands.size() == 1 ? 0 : 1)) {
    const std::optional<Difference> simple = simple_sum(total, kSign, next);
    total = simple ? *simple : value_of(as_number(total)->plus(terms, Rational(kSign), *as_number(next)));
  }
  return total;
}

Value multiply(smt::Terms& terms, Operands operands) {
  smt::Number product(Rational(1));
  for (const Value& next : operands) {
    const std::optional<Rational> left = product.constant();
    const std::optional<Rational> right = as_number(next)->constant();
    if (!left && !right) throw smt::Unsupported("this multiplies two variables");
    product = left ? scaled(terms, *left, *as_number(next)) : scaled(terms, *right, product);
  }
  return value_of(std::move(product));
}

Value divide(smt::Terms& terms, Operands operands) {
  Rational factor(1);
  for (const Value& next : operands.subspan(1)) {
    const Rational divisor = as_number(next)->constant().value_or(Rational());
    if (divisor.numerator() == 0) throw smt::Unsupported("a divisor must be a constant other than zero");
    factor /= divisor;
    smt::require_few_digits(factor);
  }
  return value_of(scaled(terms, factor, *as_number(operands[0])));
}

Value absolute(smt::Terms& terms, Operands operands) {
  const smt::Number number = *as_number(operands[0]);
  return value_of(
      smt::Number::choose(terms, number.below_zero(terms, false), scaled(terms, Rational(-1), number), number));
}

struct Operator {
  std::string_view name;
  std::size_t fewest;
  bool takes_more;
  Value (*apply)(smt::Terms&, Operands);
};

constexpr std::array<Operator, 16> kOperators{{
    {"not", 1, false, [](smt::Terms& /*terms*/, Operands operands) -> Value { return ~as_truth(operands[0]); }},
    {"-", 1, true, add_up<-1>},
    {"<=", 2, true, chain<ordered<true, true>>},
    {"<", 2, true, chain<ordered<true, false>>},
    {">=", 2, true, chain<ordered<false, true>>},
    {">", 2, true, chain<ordered<false, false>>},
    {"=", 2, true, chain<equal>},
    {"distinct", 2, true, distinct},
    {"=>", 2, true, implies},
    {"xor", 2, true, exclusive_or},
    {"ite", 3, false, if_then_else},
    {"+", 1, true, add_up<1>},
    {"*", 2, true, multiply},
    {"/", 2, true, divide},
    {"abs", 1, false, absolute},
    {"to_real", 1, false, add_up<1>},
}};

}  // namespace

smt::Truth as_truth(const Value& value) {
  if (!is_boolean(value)) throw smt::Unsupported("a number stands where a Boolean is needed");
  return std::get<smt::Truth>(value);
}

std::shared_ptr<const smt::Number> as_number(const Value& value) {
  if (is_boolean(value)) throw smt::Unsupported("a Boolean stands where a number is needed");
  const auto* simple = std::get_if<Difference>(&value);
  if (simple == nullptr) return std::get<std::shared_ptr<const smt::Number>>(value);
  return std::make_shared<const smt::Number>(Pair{PointId(simple->minus), PointId(simple->plus)}, simple->constant);
}

std::optional<Value> read_constant(std::string_view word) {
  if (word == "true" || word == "false") return word == "true" ? smt::Terms::kTrue : ~smt::Terms::kTrue;
  if (std::int64_t whole = 0;
      word.size() <= kTimeDigits && std::from_chars(word.begin(), word.end(), whole).ptr == word.end() && !word.empty())
    return Difference{.constant = whole};
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.front() == '.' || digits.find_first_not_of("0123456789.") != std::string_view::npos ||
      std::ranges::count(digits, '.') > 1) {
    return std::nullopt;
  }
  const std::size_t point = std::min(digits.find('.'), digits.size());
  std::string_view places = digits.substr(std::min(point + 1, digits.size()));
  places = places.substr(0, places.find_last_not_of('0') + 1);
  std::string all = std::string(digits.substr(0, point)).append(places);
  // A leading zero would make it octal.
  all.erase(0, std::min(all.find_first_not_of('0'), all.size() - 1));
  smt::require_within(limit("smt-digits"), std::max(all.size(), places.size() + 1));
  const int sign = word.starts_with('-') ? -1 : 1;
  if (places.empty() && all.size() <= kTimeDigits) return Difference{.constant = sign * std::stoll(all)};
  return value_of(smt::Number(Rational(sign * Whole(all), pow(Whole(10), places.size()))));
}

Value apply_operator(smt::Terms& terms, std::string_view name, Operands operands, smt::Terms::Use use) {
  if (name == "and") return terms.all(truths_of(operands), use);
  if (name == "or") return terms.any(truths_of(operands), use);
  const auto* const found = std::ranges::find_if(kOperators, [&](const Operator& known) {
    return name.starts_with(known.name.front()) && name.size() == known.name.size() &&
           (name.size() == 1 || name == known.name);
  });
  if (found == kOperators.end())
    throw smt::Unsupported(fmt::format("`{}` is no operator of difference logic, and no function defined here", name));
  if (operands.size() < found->fewest || (operands.size() > found->fewest && !found->takes_more)) {
    throw smt::Unsupported(fmt::format("`{}` takes {}{} operand{}", name, found->takes_more ? "at least " : "",
                                       found->fewest, found->fewest == 1 ? "" : "s"));
  }
  return found->apply(terms, operands);
}

}  // namespace taut::read::smtlib
