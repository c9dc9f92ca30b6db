// The values of options, as they are typed. All of these throw InputError.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace taut::run {

// With commas between them, and none empty.
std::vector<std::string> names_listed(std::string_view list);
// A whole number in this range.
std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);
// A bare number is in seconds.
std::chrono::milliseconds read_duration(std::string_view text);
// A bare number is in megabytes.
std::uint64_t read_bytes(std::string_view text);

}  // namespace taut::run
