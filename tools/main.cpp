#include <fmt/format.h>

#include "analyses.h"
#include "diffing.h"
#include "generating.h"
#include "help.h"
#include "splitting.h"
#include "suites.h"
#include "terminal.h"
#include "write/file_error.h"

namespace taut::command {
namespace {

int carry_out(const Arguments& arguments) {
  const run::Action command = arguments.command;
  if (command->carry_out != nullptr) return analyse_files(arguments);
  if (command == "batch") return solve_suite(arguments);
  if (command == "report") return report_on_suite(arguments);
  if (command == "diff") return compare_revisions(arguments);
  if (command == "split") return split_problem(arguments);
  if (command == "smt") return answer_smtlib(arguments);
  if (command == "generate") return generate_problems(arguments);
  if (command != "manual" && command != "completion") throw std::logic_error("nothing carries out this command");
  print(command == "manual" ? man_page() : completion_script());
  return 0;
}

}  // namespace
}  // namespace taut::command

int main(int count, char** arguments) {
  try {
    const auto parsed = taut::command::parse_command_line(count, arguments);
    const int* status = std::get_if<int>(&parsed);
    return status != nullptr ? *status : taut::command::carry_out(std::get<taut::command::Arguments>(parsed));
  } catch (const taut::write::FileError& error) {
    taut::command::complain(error.what());
    return static_cast<int>(taut::Verdict::refused);
  } catch (const std::exception& error) {
    taut::command::complain(fmt::format("taut: error: {}\n", taut::write::printable(error.what())));
    return static_cast<int>(taut::Verdict::refused);
  }
}
