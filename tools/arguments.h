// The command line, parsed by the tables of commands and options.
#pragma once

#include <variant>

#include "run/options.h"

namespace taut::command {

struct Arguments {
  run::Action command;
  std::vector<std::string> operands{};
  run::GivenOptions options{};  // each with a value in its range

  [[nodiscard]] std::vector<std::string> texts(std::string_view option) const;
  [[nodiscard]] bool has(std::string_view option) const { return !texts(option).empty(); }
  // Of an option that is repeated, the last counts.
  [[nodiscard]] std::string text(std::string_view option) const { return has(option) ? texts(option).back() : ""; }
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view option) const;
  // Throws InputError.
  [[nodiscard]] run::Request request() const;
};

// An exit status, when all that was to do has been done: help, the version, or a complaint about usage.
std::variant<Arguments, int> parse_command_line(int count, char** arguments);

}  // namespace taut::command
