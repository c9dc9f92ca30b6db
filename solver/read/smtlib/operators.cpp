#include "read/smtlib/operators.h"

#include <fmt/format.h>

#include "base/time.h"

namespace taut::read::smtlib {
namespace {

using Operands = std::span<const Value>;

std::vector<smt::Truth> truths_of(Operands operands) {
  std::vector<smt::Truth> truths;
  std::ranges::transform(operands, std::back_inserter(truths), as_truth);
  return truths;
}

smt::Number difference(smt::Terms& terms, const Value& a, const Value& b) {
  return as_number(a).plus(terms, smt::Rational(-1), as_number(b));
}

smt::Number scaled(smt::Terms& terms, const smt::Rational& factor, const smt::Number& number) {
  return smt::Number(smt::Rational()).plus(terms, factor, number);
}

smt::Truth equal(smt::Terms& terms, const Value& a, const Value& b) {
  return is_boolean(a) ? ~terms.differ(as_truth(a), as_truth(b)) : difference(terms, a, b).is_zero(terms);
}

template <smt::Truth (*kRelation)(smt::Terms&, const Value&, const Value&)>
Value chain(smt::Terms& terms, Operands operands) {
  std::vector<smt::Truth> links;
  for (std::size_t next = 1; next < operands.size(); ++next)
    links.push_back(kRelation(terms, operands[next - 1], operands[next]));
  return terms.all(std::move(links));
}

template <bool kAscends, bool kOrEqual>
smt::Truth ordered(smt::Terms& terms, const Value& a, const Value& b) {
  return difference(terms, kAscends ? a : b, kAscends ? b : a).below_zero(terms, kOrEqual);
}

Value distinct(smt::Terms& terms, Operands operands) {
  smt::require_within(limit("smt-distinct"), operands.size());
  std::vector<smt::Truth> pairs;
  for (std::size_t second = 1; second < operands.size(); ++second) {
    for (const Value& first : operands.first(second)) pairs.push_back(~equal(terms, first, operands[second]));
  }
  return terms.all(std::move(pairs));
}

Value implies(smt::Terms& terms, Operands operands) {
  std::vector<smt::Truth> counterexample = truths_of(operands);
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
  return value_of(smt::Number::choose(terms, condition, as_number(operands[1]), as_number(operands[2])));
}

template <int kSign>
Value add_up(smt::Terms& terms, Operands operands) {
  if (operands.size() == 1) return value_of(scaled(terms, smt::Rational(kSign), as_number(operands[0])));
  smt::Number total = as_number(operands[0]);
  for (const Value& next : operands.subspan(1)) total = total.plus(terms, smt::Rational(kSign), as_number(next));
  return value_of(std::move(total));
}

Value multiply(smt::Terms& terms, Operands operands) {
  smt::Number product(smt::Rational(1));
  for (const Value& next : operands) {
    const std::optional<smt::Rational> left = product.constant();
    const std::optional<smt::Rational> right = as_number(next).constant();
    if (!left && !right) throw smt::Unsupported("this multiplies two variables");
    product = left ? scaled(terms, *left, as_number(next)) : scaled(terms, *right, product);
  }
  return value_of(std::move(product));
}

Value divide(smt::Terms& terms, Operands operands) {
  smt::Rational factor(1);
  for (const Value& next : operands.subspan(1)) {
    const smt::Rational divisor = as_number(next).constant().value_or(smt::Rational());
    if (divisor.numerator() == 0) throw smt::Unsupported("a divisor must be a constant other than zero");
    factor /= divisor;
  }
  return value_of(scaled(terms, factor, as_number(operands[0])));
}

Value absolute(smt::Terms& terms, Operands operands) {
  const smt::Number& number = as_number(operands[0]);
  return value_of(
      smt::Number::choose(terms, number.below_zero(terms, false), scaled(terms, smt::Rational(-1), number), number));
}

struct Operator {
  std::string_view name;
  std::size_t fewest;
  bool takes_more;
  Value (*apply)(smt::Terms&, Operands);
};

constexpr std::array<Operator, 18> kOperators{{
    {"and", 0, true, [](smt::Terms& terms, Operands operands) -> Value { return terms.all(truths_of(operands)); }},
    {"or", 0, true, [](smt::Terms& terms, Operands operands) -> Value { return terms.any(truths_of(operands)); }},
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

const smt::Number& as_number(const Value& value) {
  if (is_boolean(value)) throw smt::Unsupported("a Boolean stands where a number is needed");
  return *std::get<1>(value);
}

std::optional<Value> read_constant(std::string_view word) {
  if (word == "true" || word == "false") return word == "true" ? smt::Terms::kTrue : ~smt::Terms::kTrue;
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.front() == '.' || digits.find_first_not_of("0123456789.") != std::string_view::npos ||
      std::ranges::count(digits, '.') > 1) {
    return std::nullopt;
  }
  const std::optional<Time> time = parse_time(digits);
  if (!time) throw smt::Unsupported(limit("digits").message());
  constexpr Time kOne = power_of_ten(kTimeDigits);
  const smt::Rational number =
      *time % kOne == 0 ? smt::Rational(smt::Whole(*time / kOne)) : smt::Rational(smt::Whole(*time), smt::Whole(kOne));
  return value_of(smt::Number(word.starts_with('-') ? -number : number));
}

Value apply_operator(smt::Terms& terms, std::string_view name, Operands operands) {
  const auto* const found = std::ranges::find(kOperators, name, &Operator::name);
  if (found == kOperators.end())
    throw smt::Unsupported(fmt::format("`{}` is no operator of difference logic, and no function defined here", name));
  if (operands.size() < found->fewest || (operands.size() > found->fewest && !found->takes_more)) {
    throw smt::Unsupported(fmt::format("`{}` takes {}{} operand{}", name, found->takes_more ? "at least " : "",
                                       found->fewest, found->fewest == 1 ? "" : "s"));
  }
  return found->apply(terms, operands);
}

}  // namespace taut::read::smtlib
