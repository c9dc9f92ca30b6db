// The operators of SMT-LIB's core, integer and real theories, as far as difference logic has them.
#pragma once

#include <memory>
#include <variant>

#include "smt/numbers.h"

namespace taut::read::smtlib {

using Value = std::variant<smt::Truth, std::shared_ptr<const smt::Number>>;

inline Value value_of(smt::Number number) { return std::make_shared<const smt::Number>(std::move(number)); }
inline bool is_boolean(const Value& value) { return std::holds_alternative<smt::Truth>(value); }

// All of these throw Unsupported.
smt::Truth as_truth(const Value& value);
const smt::Number& as_number(const Value& value);
// A numeral, a decimal, `true` or `false`; nothing for any other word.
std::optional<Value> read_constant(std::string_view word);
Value apply_operator(smt::Terms& terms, std::string_view name, std::span<const Value> operands);

}  // namespace taut::read::smtlib
