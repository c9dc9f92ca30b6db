#include "read/macros/values.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "text/characters.h"

namespace taut::read::macros {
namespace {

// Around an unknown result: Unicode's OBJECT REPLACEMENT CHARACTER.
constexpr std::string_view kMark = "\uFFFC";

bool is_unknown(const Value& value) {
  return value.is_string() && value.get_ref<const std::string&>().find(kMark) != std::string::npos;
}

// PlantUML counts in 32 bits.
std::int64_t number_of(const Value& value, Position position) {
  const std::optional<std::int32_t> number = text::whole_number<std::int32_t>(text_of(known(value, position)));
  if (!number)
    throw InputError(position, fmt::format("`{}` is no whole number of 32 bits", text_of(value).substr(0, 40)));
  return *number;
}

Value calculate(char sign, std::int64_t left, std::int64_t right, Position position) {
  if (sign == '+') return left + right;
  if (sign == '-') return left - right;
  if (sign == '*') return left * right;
  if (right == 0) throw InputError(position, "this divides by zero");
  return sign == '/' ? left / right : left % right;
}

Value truth(bool holds) { return holds ? 1 : 0; }

Value split(std::string_view whole, std::string_view separators) {
  Value parts = Value::array();
  for (std::size_t start = 0; (start = whole.find_first_not_of(separators, start)) != std::string_view::npos;) {
    const std::size_t end = std::min(whole.find_first_of(separators, start), whole.size());
    parts.push_back(whole.substr(start, end - start));
    start = end;
  }
  return parts;
}

// Nothing for any other function, and where bytes are not characters.
std::optional<Value> call_on_text(std::string_view function, std::span<const Value> arguments, Position position) {
  std::string own = text_of(arguments.front());
  if (function == "%splitstr" && arguments.size() == 2) return split(own, text_of(arguments[1]));
  if (!std::ranges::all_of(own, text::is_ascii)) return std::nullopt;
  if (function == "%strlen" || function == "%size")
    return arguments.front().is_number() && function == "%size" ? 0 : own.size();
  if (function == "%lower") return text::lower_case(own);
  if (function == "%upper") {
    for (char& c : own) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return own;
  }
  if (arguments.size() < 2) return std::nullopt;
  if (function == "%strpos") return static_cast<std::int64_t>(own.find(text_of(arguments[1])));
  if (function != "%substr") return std::nullopt;
  const auto count_at = [&](std::size_t index) {
    return static_cast<std::size_t>(number_of(arguments[index], position));
  };
  return own.substr(std::min(count_at(1), own.size()), arguments.size() > 2 ? count_at(2) : SIZE_MAX);
}

std::optional<Value> call_on_known(std::string_view function, std::span<const Value> arguments, Position position) {
  if (function == "%true" || function == "%false") return truth(function == "%true");
  if (function == "%newline" || function == "%n") return "\\n";
  if (function == "%breakline") return "\n";
  if (function == "%percent") return "%";
  if (function == "%dollar") return "$";
  if (arguments.empty()) return std::nullopt;
  const Value& first = arguments.front();
  if (function == "%string") return text_of(first);
  if (function == "%intval") return number_of(first, position);
  if (function == "%not") return truth(!is_true(first, position));
  const auto holds = [&](const Value& own) { return is_true(own, position); };
  if (function == "%and") return truth(std::ranges::all_of(arguments, holds));
  if (function == "%or") return truth(std::ranges::any_of(arguments, holds));
  if (function == "%boolval") return truth(text::same_letters(text_of(first), "true") || text_of(first) == "1");
  if (function == "%size" && first.is_structured()) return first.size();
  if (function == "%mod" && arguments.size() == 2)
    return calculate('%', number_of(first, position), number_of(arguments[1], position), position);
  if (function == "%json_key_exists" && arguments.size() == 2) return truth(first.contains(text_of(arguments[1])));
  return call_on_text(function, arguments, position);
}

}  // namespace

std::string text_of(const Value& value) {
  return value.is_string() ? value.get<std::string>() : value.dump(-1, ' ', false, Value::error_handler_t::replace);
}

// Calls with other arguments give other texts, so two such names are not taken for one participant.
Value unknown_result(std::string_view function, std::span<const Value> arguments) {
  std::string spelt(function.substr(1));
  for (const Value& argument : arguments) {
    spelt += '_';
    std::ranges::copy_if(text_of(argument), std::back_inserter(spelt), text::is_name_character);
  }
  return fmt::format("{0}{1}{0}", kMark, spelt);
}

Value known(const Value& value, Position position) {
  if (!is_unknown(value)) return value;
  const std::string all = text_of(value);
  const std::size_t start = all.find(kMark) + kMark.size();
  throw Undecided({Doubt::preprocessor_function, position, all.substr(start, all.find(kMark, start) - start)});
}

bool is_true(const Value& value, Position position) {
  if (known(value, position).is_boolean()) return value.get<bool>();
  return value.is_number() ? value != 0 : !text_of(value).empty();
}

Value combine(std::string_view sign, const Value& left, const Value& right, Position position) {
  const bool are_numbers = left.is_number_integer() && right.is_number_integer();
  if (sign == "+" && !are_numbers) return text_of(left) + text_of(right);
  // Only a condition needs to know.
  if (is_unknown(left)) return left;
  if (is_unknown(right)) return right;
  if (sign == "&&") return truth(is_true(left, position) && is_true(right, position));
  if (sign == "||") return truth(is_true(left, position) || is_true(right, position));
  if (sign.find_first_of("+-*/") == 0) {
    if (!are_numbers) return text_of(left) + std::string(sign == "-" ? "" : sign) + text_of(right);
    return calculate(sign.front(), number_of(left, position), number_of(right, position), position);
  }
  const std::strong_ordering order =
      are_numbers ? left.get<std::int64_t>() <=> right.get<std::int64_t>() : text_of(left) <=> text_of(right);
  if (sign == "!=") return truth(std::is_neq(order));
  if (std::is_eq(order)) return truth(sign.ends_with('='));
  return truth(sign.front() == (std::is_lt(order) ? '<' : '>'));
}

Value call_built_in(std::string_view function, std::span<const Value> arguments, Position position) {
  if (const auto unknown = std::ranges::find_if(arguments, is_unknown); unknown != arguments.end()) return *unknown;
  std::optional<Value> result = call_on_known(function, arguments, position);
  return result ? std::move(*result) : unknown_result(function, arguments);
}

}  // namespace taut::read::macros
