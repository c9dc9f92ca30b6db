#include "text/constants.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "text/expression_parser.h"
#include "text/spelling.h"

namespace taut::text {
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
    limit("digits").exceed(position);
  return result;
}

// In seconds.
std::optional<Time> read_unit(Scanner& scanner) {
  struct Unit {
    Time length;
    std::array<std::string_view, 6> names;
  };
  static constexpr std::array<Unit, 7> kUnits{{
      {kOne / 1'000'000'000, {"ns", "nsec", "nanosecond", "nanoseconds"}},
      {kOne / 1'000'000, {"us", "\u00b5s", "\u03bcs", "usec", "microsecond", "microseconds"}},
      {kOne / 1000, {"ms", "msec", "millisecond", "milliseconds"}},
      {kOne, {"s", "sec", "secs", "second", "seconds"}},
      {60 * kOne, {"min", "mins", "minute", "minutes"}},
      {3600 * kOne, {"h", "hr", "hour", "hours"}},
      {86'400 * kOne, {"d", "day", "days"}},
  }};
  if (!is_name_character(scanner.peek()) || is_digit(scanner.peek())) return std::nullopt;
  Scanner ahead = scanner;
  const std::string name = lower_case(ahead.identifier());
  if (name == "m") scanner.fail("`m` could be minutes or milliseconds; write `min` or `ms`");
  for (const Unit& unit : kUnits) {
    if (std::ranges::count(unit.names, name) == 0) continue;
    scanner = ahead;
    return unit.length;
  }
  if (scanner.skipped().empty()) scanner.fail_expecting("a unit: ns, us, ms, s, min, h or d");
  return std::nullopt;
}

void add_range(std::string_view item, std::vector<std::string>& values) {
  const std::size_t dots = item.find("..");
  const std::size_t colon = std::min(item.find(':', dots), item.size());
  const Quantity first = Constants::value_of(item.substr(0, dots));
  const Quantity last = Constants::value_of(item.substr(dots + 2, colon - dots - 2));
  const Quantity step = Constants::value_of(colon == item.size() ? "1" : item.substr(colon + 1));
  if (step.value <= 0 || first.value > last.value) throw InputError({}, "a range goes upward, by a positive step");
  if ((first.value != 0 && first.has_unit != step.has_unit) || (last.value != 0 && last.has_unit != step.has_unit))
    throw InputError({}, "either all three have a unit, or none has");
  if (values.size() + ((last.value - first.value) / step.value) >= limit("sweep").most) limit("sweep").exceed();
  for (Time value = first.value; value <= last.value; value += step.value) {
    const std::string plain = decimal_text(value, -kTimeDigits);
    values.push_back(step.has_unit ? with_units(plain) : plain);
  }
}

constexpr auto kArithmetic = std::to_array<Operator<char>>({{"+", Fixity::flat, 0, '+'},
                                                            {"-", Fixity::flat, 0, '-'},
                                                            {"*", Fixity::flat, 1, '*'},
                                                            {"/", Fixity::flat, 1, '/'},
                                                            {"+", Fixity::prefix, 2, '+'},
                                                            {"-", Fixity::prefix, 2, '-'}});

}  // namespace

class Constants::Calculator final : public ExpressionParser<Quantity, char> {
 public:
  Calculator(Scanner& scanner, Constants& known) : ExpressionParser(scanner, kArithmetic), known_(known) {}

 private:
  Quantity read_operand() override {
    const Position position = scanner_.position();
    if (const std::string_view digits = scanner_.decimal(); !digits.empty()) {
      const std::optional<Time> time = parse_time(digits);
      if (!time) limit("digits").exceed(position);
      const std::optional<Time> unit = read_unit(scanner_);
      return unit ? Quantity{exact_ratio(*time, *unit, kOne, position), true} : Quantity{*time};
    }
    if (scanner_.accept('(')) {
      const Quantity inner = read_expression();
      scanner_.expect(')');
      return inner;
    }
    const std::string_view name = scanner_.identifier();
    if (name.empty()) scanner_.fail_expecting("a number");
    const auto found = known_.constants_.find(name);
    if (found == known_.constants_.end())
      throw InputError(position,
                       fmt::format("expected a number; `{}` is no constant declared before this", name.substr(0, 40)));
    found->second.is_mentioned = true;
    return found->second.quantity;
  }

  Quantity read_prefixed(const Use& use) override {
    const auto [value, has_unit] = read_right(use);
    return {use.meaning == '-' ? -value : value, has_unit};
  }

  Quantity read_infix(const Use& use, Quantity left) override {
    const Quantity right = read_right(use);
    if (use.meaning == '*' || use.meaning == '/') return product(left, right, use.meaning == '/', use.position);
    return sum(left, {use.meaning == '-' ? -right.value : right.value, right.has_unit}, use.position);
  }

  [[nodiscard]] Quantity sum(Quantity left, Quantity right, Position position) const {
    if (left.has_unit != right.has_unit) {
      Quantity& bare = right.has_unit ? left : right;
      const std::optional<Quantity> time = known_.with_unit(bare, position);
      if (!time) throw InputError(position, "this adds a bare number to a time with a unit");
      bare = *time;
    }
    return {exact_ratio(left.value + right.value, 1, 1, position), left.has_unit};
  }

  static Quantity product(Quantity left, Quantity right, bool divides, Position position) {
    if (right.has_unit && left.has_unit != divides)
      throw InputError(position, divides ? "this divides a bare number by a time" : "this multiplies two times");
    return {exact_ratio(left.value, divides ? kOne : right.value, divides ? right.value : kOne, position),
            left.has_unit != right.has_unit};
  }

  Constants& known_;
};

Quantity Constants::read_quantity(Scanner& scanner) { return Calculator(scanner, *this).read_expression(); }

Constants::Constants(const Defines& defines) {
  for (const auto& [name, text] : defines) {
    try {
      constants_[name] = {value_of(text), true};
    } catch (const InputError& error) {
      throw InputError({}, fmt::format("in the value of {}: {}", name, error.what()));
    }
  }
}

Quantity Constants::value_of(std::string_view text) {
  Scanner scanner(text, kLines);
  const Quantity value = Constants().read_quantity(scanner);
  if (!scanner.at_end()) scanner.fail_expecting("the end of the value");
  return value;
}

void Constants::declare(Scanner& scanner) {
  const Position position = scanner.position();
  const std::string_view name = scanner.identifier();
  if (name.empty() || same_letters(name, "inf")) throw InputError(position, "expected the name of a constant");
  scanner.expect('=');
  const Quantity own = read_quantity(scanner);
  Constant& constant = constants_.try_emplace(std::string(name), Constant{own}).first->second;
  if (constant.is_declared) throw InputError(position, fmt::format("the constant {} is declared twice", name));
  constant.is_declared = constant.is_mentioned = true;
  if (!constant.is_defined) constant.quantity = own;
  ++declarations_;
  if (own.has_unit == constant.quantity.has_unit || own.value == 0) return;
  const std::optional<Quantity> time = with_unit(own.has_unit ? constant.quantity : own, position);
  if (!time) {
    throw InputError(position, fmt::format("{} has {} unit here, but its defined value has {}", name,
                                           own.has_unit ? "a" : "no", own.has_unit ? "none" : "one"));
  }
  if (own.has_unit) constant.quantity = *time;
}

void Constants::declare_unit(Scanner& scanner) {
  if (std::exchange(is_unit_named_, true)) scanner.fail("the file names its unit twice");
  if (first_bare_) scanner.fail(fmt::format("the unit must be named before line {} uses it", first_bare_->line));
  ++declarations_;
  unit_ = read_unit(scanner);
  if (!unit_) scanner.fail_expecting("a unit: ns, us, ms, s, min, h or d");
}

void Constants::begin_diagram() {
  is_unit_named_ = false;
  for (auto& [name, constant] : constants_) constant.is_declared = false;
}

std::optional<Quantity> Constants::with_unit(Quantity quantity, Position position) const {
  if (quantity.has_unit || quantity.value == 0) return Quantity{quantity.value, true};
  if (!unit_) return std::nullopt;
  return Quantity{exact_ratio(quantity.value, *unit_, kOne, position), true};
}

Time Constants::read_time(Scanner& scanner) {
  const Position position = scanner.position();
  const Quantity quantity = read_quantity(scanner);
  if (quantity.value == 0) return 0;
  const std::optional<Quantity> time = with_unit(quantity, position);
  std::optional<Position>& first = time ? first_with_unit_ : first_bare_;
  if (!first) first = position;
  if (first_bare_ && first_with_unit_) {
    throw InputError(*first_bare_, fmt::format("this time has no unit, but line {} has one; add it, or name the "
                                               "file's unit first, as in `unit ms`",
                                               first_with_unit_->line));
  }
  return time.value_or(quantity).value;
}

std::uint64_t Constants::read_rounds(Scanner& scanner) {
  const Position position = scanner.position();
  const auto [count, has_unit] = read_quantity(scanner);
  if (has_unit || count < 0 || count % kOne != 0) throw InputError(position, "a loop runs a whole number of times");
  return static_cast<std::uint64_t>(count / kOne);
}

bool Constants::catch_up_with(const Constants& copy) {
  if ((first_bare_ && copy.first_with_unit_) || (first_with_unit_ && copy.first_bare_)) return false;
  if (!first_bare_) first_bare_ = copy.first_bare_;
  if (!first_with_unit_) first_with_unit_ = copy.first_with_unit_;
  for (const auto& [name, constant] : copy.constants_) {
    if (constant.is_mentioned) constants_.at(name).is_mentioned = true;
  }
  return true;
}

void Constants::add_warnings(std::vector<Remark>& warnings) const {
  std::vector<std::string_view> mentioned;
  for (const auto& [name, constant] : constants_) {
    if (constant.is_mentioned) mentioned.push_back(name);
  }
  for (const auto& [name, constant] : constants_) {
    if (!constant.is_mentioned) warnings.push_back({{}, unmentioned(name, mentioned)});
  }
}

std::string Constants::unmentioned(const std::string& name, std::span<const std::string_view> constants) {
  constexpr std::size_t kMostListed = 8;
  if (const std::string_view meant = nearest_name(name, constants); !meant.empty())
    return fmt::format("{}; did you mean {}?", unmentioned(name), meant);
  if (constants.empty()) return unmentioned(name) + "; it has none at all";
  return fmt::format("{}; it has {}{}", unmentioned(name),
                     fmt::join(constants.first(std::min(constants.size(), kMostListed)), ", "),
                     constants.size() > kMostListed ? " and more" : "");
}

std::vector<std::string> values_listed(std::string_view list) {
  std::vector<std::string> values;
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    const std::string_view item = list.substr(start, end - start);
    if (item.find("..") == std::string_view::npos) {
      values.emplace_back(item);
      continue;
    }
    try {
      add_range(item, values);
    } catch (const InputError& error) {
      throw InputError({}, fmt::format("in the range FIRST..LAST:STEP: {}", error.what()));
    }
  }
  return values;
}

}  // namespace taut::text
