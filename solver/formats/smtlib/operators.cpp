#include "formats/smtlib/operators.h"

#include <fmt/format.h>

#include "base/time.h"

namespace taut::smt {
namespace {

using Operands = std::span<const Value>;

std::vector<Truth> truths_of(Operands operands) {
  std::vector<Truth> truths;
  std::ranges::transform(operands, std::back_inserter(truths), as_truth);
  return truths;
}

Number difference(Terms& terms, const Value& a, const Value& b) {
  return as_number(a).plus(terms, Rational(-1), as_number(b));
}

Number scaled(Terms& terms, const Rational& factor, const Number& number) {
  return Number(Rational()).plus(terms, factor, number);
}

Truth equal(Terms& terms, const Value& a, const Value& b) {
  return is_boolean(a) ? ~terms.differ(as_truth(a), as_truth(b)) : difference(terms, a, b).is_zero(terms);
}

template <Truth (*kRelation)(Terms&, const Value&, const Value&)>
Value chain(Terms& terms, Operands operands) {
  std::vector<Truth> links;
  for (std::size_t next = 1; next < operands.size(); ++next)
    links.push_back(kRelation(terms, operands[next - 1], operands[next]));
  return terms.all(std::move(links));
}

template <bool kAscends, bool kOrEqual>
Truth ordered(Terms& terms, const Value& a, const Value& b) {
  return difference(terms, kAscends ? a : b, kAscends ? b : a).below_zero(terms, kOrEqual);
}

Value distinct(Terms& terms, Operands operands) {
  constexpr std::size_t kMostDistinct = 2000;
  if (operands.size() > kMostDistinct) throw Unsupported("`distinct` takes at most 2000 operands");
  std::vector<Truth> pairs;
  for (std::size_t second = 1; second < operands.size(); ++second) {
    for (const Value& first : operands.first(second)) pairs.push_back(~equal(terms, first, operands[second]));
  }
  return terms.all(std::move(pairs));
}

Value implies(Terms& terms, Operands operands) {
  std::vector<Truth> counterexample = truths_of(operands);
  counterexample.back() = ~counterexample.back();
  return ~terms.all(std::move(counterexample));
}

Value exclusive_or(Terms& terms, Operands operands) {
  Truth odd = ~Terms::kTrue;
  for (const Truth operand : truths_of(operands)) odd = terms.differ(odd, operand);
  return odd;
}

Value if_then_else(Terms& terms, Operands operands) {
  const Truth condition = as_truth(operands[0]);
  if (is_boolean(operands[1])) return terms.choose(condition, as_truth(operands[1]), as_truth(operands[2]));
  return value_of(Number::choose(terms, condition, as_number(operands[1]), as_number(operands[2])));
}

template <int kSign>
Value add_up(Terms& terms, Operands operands) {
  if (operands.size() == 1) return value_of(scaled(terms, Rational(kSign), as_number(operands[0])));
  Number total = as_number(operands[0]);
  for (const Value& next : operands.subspan(1)) total = total.plus(terms, Rational(kSign), as_number(next));
  return value_of(std::move(total));
}

Value multiply(Terms& terms, Operands operands) {
  Number product(Rational(1));
  for (const Value& next : operands) {
    const std::optional<Rational> left = product.constant();
    const std::optional<Rational> right = as_number(next).constant();
    if (!left && !right) throw Unsupported("this multiplies two variables");
    product = left ? scaled(terms, *left, as_number(next)) : scaled(terms, *right, product);
  }
  return value_of(std::move(product));
}

Value divide(Terms& terms, Operands operands) {
  Rational factor(1);
  for (const Value& next : operands.subspan(1)) {
    const Rational divisor = as_number(next).constant().value_or(Rational());
    if (divisor.numerator() == 0) throw Unsupported("a divisor must be a constant other than zero");
    factor /= divisor;
  }
  return value_of(scaled(terms, factor, as_number(operands[0])));
}

Value absolute(Terms& terms, Operands operands) {
  const Number& number = as_number(operands[0]);
  return value_of(Number::choose(terms, number.below_zero(terms, false), scaled(terms, Rational(-1), number), number));
}

struct Operator {
  std::string_view name;
  std::size_t fewest;
  bool takes_more;
  Value (*apply)(Terms&, Operands);
};

constexpr std::array<Operator, 18> kOperators{{
    {"and", 0, true, [](Terms& terms, Operands operands) -> Value { return terms.all(truths_of(operands)); }},
    {"or", 0, true, [](Terms& terms, Operands operands) -> Value { return terms.any(truths_of(operands)); }},
    {"not", 1, false, [](Terms& /*terms*/, Operands operands) -> Value { return ~as_truth(operands[0]); }},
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

Truth as_truth(const Value& value) {
  if (!is_boolean(value)) throw Unsupported("a number stands where a Boolean is needed");
  return std::get<Truth>(value);
}

const Number& as_number(const Value& value) {
  if (is_boolean(value)) throw Unsupported("a Boolean stands where a number is needed");
  return *std::get<1>(value);
}

std::optional<Value> read_constant(std::string_view word) {
  if (word == "true" || word == "false") return word == "true" ? Terms::kTrue : ~Terms::kTrue;
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.front() == '.' || digits.find_first_not_of("0123456789.") != std::string_view::npos ||
      std::ranges::count(digits, '.') > 1) {
    return std::nullopt;
  }
  const std::optional<Time> time = parse_time(digits);
  if (!time) throw Unsupported("a number has at most 18 digits on either side of its point");
  constexpr Time kOne = power_of_ten(kTimeDigits);
  const Rational number = *time % kOne == 0 ? Rational(Whole(*time / kOne)) : Rational(Whole(*time), Whole(kOne));
  return value_of(Number(word.starts_with('-') ? -number : number));
}

Value apply_operator(Terms& terms, std::string_view name, Operands operands) {
  const auto* const found = std::ranges::find(kOperators, name, &Operator::name);
  if (found == kOperators.end())
    throw Unsupported(fmt::format("`{}` is no operator of difference logic, and no function defined here", name));
  if (operands.size() < found->fewest || (operands.size() > found->fewest && !found->takes_more)) {
    throw Unsupported(fmt::format("`{}` takes {}{} operand{}", name, found->takes_more ? "at least " : "",
                                  found->fewest, found->fewest == 1 ? "" : "s"));
  }
  return found->apply(terms, operands);
}

}  // namespace taut::smt
