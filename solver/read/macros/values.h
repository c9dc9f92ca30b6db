// The values of PlantUML's preprocessor, and its built-in functions. A value is a whole number, a text, or JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "base/source.h"

namespace taut::read::macros {

using Value = nlohmann::ordered_json;

std::string text_of(const Value& value);

// Stands for a call such as `%date()` or `%darken(...)`, which Taut does not work out. As text it is harmless.
Value unknown_result(std::string_view function, std::span<const Value> arguments);
// Throws Undecided if the value holds such a result.
Value known(const Value& value, Position position);
bool is_true(const Value& value, Position position);

// These throw InputError. The operator is spelt as in PlantUML.
Value combine(std::string_view sign, const Value& left, const Value& right, Position position);
// Of a function that needs only its arguments.
Value call_built_in(std::string_view function, std::span<const Value> arguments, Position position);

}  // namespace taut::read::macros
