#include "formats/constants.h"

#include <fmt/format.h>

#include <utility>

namespace taut {
namespace {

constexpr Time kOne = power_of_ten(kTimeDigits);

// value * times / over, which are all within 10^36.
Time exact_ratio(Time value, Time times, Time over, Position position) {
  if (over == 0) throw InputError(position, "this divides by zero");
  for (Time* factor : {&value, &times}) {
    Time common = magnitude(over);
    for (Time rest = magnitude(*factor); rest != 0;) {
      common %= rest;
      std::swap(common, rest);
    }
    *factor /= common;
    over /= common;
  }
  if (magnitude(over) != 1) throw InputError(position, "the result has no exact decimal of at most 18 places");
  Time result = 0;
  if (__builtin_mul_overflow(value, times * over, &result) || result <= -kOne * kOne || result >= kOne * kOne)
    throw InputError(position, "the result has more than 18 digits before the point");
  return result;
}

}  // namespace

Constants::Constants(const Defines& defines) {
  for (const auto& [name, text] : defines) {
    try {
      constants_[name].value = value_of(text);
    } catch (const InputError& error) {
      throw InputError({}, fmt::format("in the value of {}: {}", name, error.what()));
    }
  }
}

Time Constants::value_of(std::string_view text) {
  Scanner scanner(text, Scanner::Style::lines);
  const Time value = Constants().read_expression(scanner);
  if (!scanner.at_end()) scanner.fail_expecting("the end of the value");
  return value;
}

void Constants::declare(Scanner& scanner) {
  const Position position = scanner.position();
  const std::string_view name = scanner.identifier();
  if (name.empty() || same_letters(name, "inf")) throw InputError(position, "expected the name of a constant");
  scanner.expect('=');
  const Time value = read_expression(scanner);
  Constant& constant = constants_.try_emplace(std::string(name), Constant{value}).first->second;
  if (constant.is_declared) throw InputError(position, fmt::format("the constant {} is declared twice", name));
  constant.is_declared = constant.is_mentioned = true;
}

void Constants::add_warnings(std::vector<Remark>& warnings) const {
  for (const auto& [name, constant] : constants_) {
    if (!constant.is_mentioned)
      warnings.push_back({{}, fmt::format("{} is defined, but the file has no such constant", name)});
  }
}

Time Constants::read_sum(Scanner& scanner, unsigned depth) {
  Time sum = read_product(scanner, depth);
  while (scanner.peek() == '+' || scanner.peek() == '-') {
    const Position position = scanner.position();
    sum = exact_ratio(sum + read_product(scanner, depth), 1, 1, position);
  }
  return sum;
}

Time Constants::read_product(Scanner& scanner, unsigned depth) {
  Time product = read_factor(scanner, depth);
  while (scanner.peek() == '*' || scanner.peek() == '/') {
    const Position position = scanner.position();
    const bool divides = scanner.peek() == '/';
    scanner.accept(scanner.peek());
    const Time factor = read_factor(scanner, depth);
    product = divides ? exact_ratio(product, kOne, factor, position) : exact_ratio(product, factor, kOne, position);
  }
  return product;
}

Time Constants::read_factor(Scanner& scanner, unsigned depth) {
  constexpr unsigned kDeepestExpression = 200;
  const Position position = scanner.position();
  if (depth > kDeepestExpression) scanner.fail("signs and brackets nest more than 200 deep");
  if (const std::string_view digits = scanner.digits(); !digits.empty()) {
    const std::optional<Time> time = parse_time(digits);
    if (!time) throw InputError(position, "a number has at most 18 digits on either side of the point");
    return *time;
  }
  if (scanner.accept('-')) return -read_factor(scanner, depth + 1);
  if (scanner.accept('+')) return read_factor(scanner, depth + 1);
  if (scanner.accept('(')) {
    const Time inner = read_sum(scanner, depth + 1);
    scanner.expect(')');
    return inner;
  }
  const std::string_view name = scanner.identifier();
  if (name.empty()) scanner.fail_expecting("a number");
  const auto known = constants_.find(name);
  if (known == constants_.end())
    throw InputError(position,
                     fmt::format("expected a number; `{}` is no constant declared before this", name.substr(0, 40)));
  known->second.is_mentioned = true;
  return known->second.value;
}

}  // namespace taut
