// Finds the name that a misspelt one was meant to be, by the Damerau-Levenshtein distance.
#pragma once

#include <span>
#include <string_view>

namespace taut::text {

// Case apart, it differs in at most a third of the letters. Empty if none is that near.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> names);

}  // namespace taut::text
