// The options that shape a request. The command line and the lines of a manifest both take them from this table.
#pragma once

#include <span>

#include "run/run.h"

namespace taut::run {

struct Option {
  enum class Kind : std::uint8_t { checking, tightening, reading, solving, bounding, limit };

  std::string_view name;
  Kind kind;
  std::string_view value_name;  // empty for a flag
  std::string_view help;
  // Throws InputError.
  void (*apply)(Request& request, std::string_view value);
};

std::span<const Option> request_options();

// All that can change an answer, spelled one way. Limits and threads are no part of it.
std::string describe_question(const Request& request);

std::string_view name_of(tcsp::Method method);
// With commas between them. Throws InputError if one is empty.
std::vector<std::string> names_listed(std::string_view list);
// Throws InputError unless the text is a whole number in this range.
std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);

}  // namespace taut::run
