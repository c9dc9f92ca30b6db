#include <fmt/format.h>

#include <sstream>

#include "options.h"
#include "run/defines.h"
#include "run/smtlib.h"
#include "terminal.h"
#include "text/files.h"
#include "write/file_error.h"

namespace taut::command {
namespace {

int carry_out(int status) { return status; }

int carry_out(Analysis analysis) {
  Verdict verdict = Verdict::holds;
  analysis.request.resources.interrupt = catch_interrupts();
  const run::FileGroup group(analysis.files, analysis.request);
  for (std::size_t index = 0; index < analysis.files.size(); ++index) {
    analysis.request.resources.on_progress =
        progress_line(fmt::format("file {} of {}:", index + 1, analysis.files.size()));
    const write::Report report = group.run(index, analysis.request);
    complain(write::to_diagnostics(report));
    if (!analysis.prints_product()) {
      print(analysis.json ? write::to_json(report) : write::to_text(report, analysis.text));
    } else if (report.answer.verdict == Verdict::unknown || report.answer.verdict == Verdict::fails) {
      complain(write::to_text(report, {}));
    }
    print(report.exported);
    verdict = worse(verdict, report.answer.verdict);
  }
  return static_cast<int>(verdict);
}

int carry_out(SmtSolving solving) try {
  const bool has_file = !solving.file.empty() && solving.file != "-";
  std::stringbuf file(has_file ? text::read_file(solving.file) : "", std::ios::in);
  solving.resources.interrupt = catch_interrupts();
  run::hold_smtlib_dialogue(has_file ? file : standard_input(), {print, complain, solving.resources});
  return 0;
} catch (const InputError& error) {
  throw write::FileError(solving.file, error);
}

int carry_out(const Generation& generation) {
  if (!generation.out) {
    print(generation.family->write(generation.recipe));
    return 0;
  }
  for (std::size_t index = 0; index < generation.count; ++index) {
    const generators::SuiteMember member = generation.member(index);
    text::write_file(*generation.out / member.name, member.text());
  }
  return 0;
}

int run_command(const Command& chosen) {
  return std::visit([](auto& command) { return carry_out(command); }, chosen);
}

}  // namespace
}  // namespace taut::command

int main(int count, char** arguments) {
  try {
    return taut::command::run_command(taut::command::parse_command_line(count, arguments));
  } catch (const taut::write::FileError& error) {
    taut::command::complain(error.what());
    return static_cast<int>(taut::Verdict::refused);
  } catch (const std::exception& error) {
    taut::command::complain(fmt::format("taut: error: {}\n", error.what()));
    return static_cast<int>(taut::Verdict::refused);
  }
}
