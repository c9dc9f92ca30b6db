// The operators of SMT-LIB's core, integer and real theories, as far as difference logic has them.
#pragma once

#include <memory>
#include <variant>

#include "smt/numbers.h"

namespace taut::smt {

using Value = std::variant<Truth, std::shared_ptr<const Number>>;

inline Value value_of(Number number) { return std::make_shared<const Number>(std::move(number)); }
inline bool is_boolean(const Value& value) { return std::holds_alternative<Truth>(value); }

// All of these throw Unsupported.
Truth as_truth(const Value& value);
const Number& as_number(const Value& value);
// A numeral, a decimal, `true` or `false`; nothing for any other word.
std::optional<Value> read_constant(std::string_view word);
Value apply_operator(Terms& terms, std::string_view name, std::span<const Value> operands);

}  // namespace taut::smt
