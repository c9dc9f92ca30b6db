#include "arguments.h"

#include <CLI/CLI.hpp>

#include "help.h"

namespace taut::command {
namespace {

void add_option(CLI::App& app, const run::Option& option, Arguments& parsed) {
  const std::string name(option.name);
  const std::string names = name == "--output" ? "-o," + name : name;
  const std::string help = wrapped(option.description(), 70);
  const auto take = [&parsed, name](const std::vector<std::string>& values) {
    for (const std::string& value : values) parsed.options.push_back({name, value});
  };
  if (option.value.empty()) {
    app.add_flag_callback(names, [take] { take({""}); }, help);
    return;
  }
  app.add_option_function<std::vector<std::string>>(names, take, help)
      ->allow_extra_args(false)
      ->required(option.is_required)
      ->option_text(std::string(option.value));
}

void add_command(CLI::App& app, const run::Command& command, Arguments& parsed) {
  CLI::App& own = *app.add_subcommand(std::string(command.name), std::string(command.help));
  own.footer([&command] { return notes_on(command); });
  // Setting up all options of all commands would take longer than solving a small file.
  own.preparse_callback([&own, &command, &parsed](std::size_t /*left*/) {
    parsed.command = command;
    if (const std::string_view operand = command.operand; operand.find(' ') != std::string_view::npos) {
      for (const std::string_view name :
           {operand.substr(0, operand.find(' ')), operand.substr(operand.find(' ') + 1)}) {
        const auto take = [&parsed](const std::string& value) { parsed.operands.push_back(value); };
        own.add_option_function<std::string>(std::string(name), take)->required()->type_name("");
      }
    } else if (!operand.empty()) {
      const std::size_t start = operand.starts_with('[') ? 1 : 0;
      CLI::Option* added =
          own.add_option(std::string(operand.substr(start, operand.find_first_of(".]") - start)), parsed.operands);
      added->required(start == 0)->type_name("");
      if (!operand.ends_with("...")) added->expected(1);
    }
    for (const run::Option& option : run::options()) {
      if (option.commands.has(command)) add_option(own, option, parsed);
    }
  });
}

}  // namespace

std::vector<std::string> Arguments::texts(std::string_view option) const {
  if (run::find_option(command, option) == nullptr) throw std::logic_error("the table has no " + std::string(option));
  std::vector<std::string> values;
  for (const run::GivenOption& given : options) {
    if (given.name == option) values.push_back(given.value);
  }
  return values;
}

std::optional<std::uint64_t> Arguments::number(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return run::find_option(command, option)->read(text(option)).number;
}

run::Request Arguments::request() const {
  run::Request request{command};
  run::apply_options(command, options, request);
  return request;
}

std::variant<Arguments, int> parse_command_line(int count, char** arguments) {
  CLI::App app(introduction(), "taut");
  app.set_version_flag("--version", "taut " TAUT_VERSION);
  app.require_subcommand(0, 1);
  Arguments parsed{"check"};
  for (const run::Command& command : run::kCommands) add_command(app, command, parsed);
  app.footer(std::string(examples()));
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Verdict::refused);
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return static_cast<int>(Verdict::refused);
  }
  static_cast<void>(parsed.request());
  return parsed;
}

}  // namespace taut::command
