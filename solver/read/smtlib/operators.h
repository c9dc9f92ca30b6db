// The operators of SMT-LIB's core, integer and real theories, as far as difference logic has them.
#pragma once

#include <memory>
#include <variant>

#include "smt/numbers.h"

namespace taut::read::smtlib {

// `plus - minus + constant`, where kOrigin stands for no point. Nearly all numbers of real scripts are such, and need
// neither fractions nor the heap.
struct Difference {
  std::uint32_t plus = smt::kOrigin;
  std::uint32_t minus = smt::kOrigin;
  std::int64_t constant = 0;  // of at most 18 digits

  friend auto operator<=>(const Difference&, const Difference&) = default;
};

using Value = std::variant<smt::Truth, Difference, std::shared_ptr<const smt::Number>>;

inline Value value_of(smt::Number number) { return std::make_shared<const smt::Number>(std::move(number)); }
inline bool is_boolean(const Value& value) { return std::holds_alternative<smt::Truth>(value); }

// All of these throw Unsupported.
smt::Truth as_truth(const Value& value);
std::shared_ptr<const smt::Number> as_number(const Value& value);
// A numeral, a decimal, `true` or `false`; nothing for any other word.
std::optional<Value> read_constant(std::string_view word);
Value apply_operator(smt::Terms& terms, std::string_view name, std::span<const Value> operands, smt::Terms::Use use);

}  // namespace taut::read::smtlib
