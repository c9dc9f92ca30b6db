#include <fmt/format.h>

#include <sstream>

#include "formats/files.h"
#include "formats/smtlib.h"
#include "options.h"
#include "run/defines.h"
#include "terminal.h"

namespace taut {
namespace {

using taut::run;

int run(int status) { return status; }

int run(Analysis analysis) {
  Verdict verdict = Verdict::holds;
  analysis.request.resources.interrupt = catch_interrupts();
  const FileGroup group(analysis.files, analysis.request);
  for (std::size_t index = 0; index < analysis.files.size(); ++index) {
    analysis.request.resources.on_progress =
        progress_line(fmt::format("file {} of {}:", index + 1, analysis.files.size()));
    const Report report = group.run(index, analysis.request);
    complain(to_diagnostics(report));
    if (!analysis.prints_product()) {
      print(analysis.json ? to_json(report) : to_text(report, analysis.text));
    } else if (report.answer.verdict == Verdict::unknown || report.answer.verdict == Verdict::fails) {
      complain(to_text(report, {}));
    }
    print(report.exported);
    verdict = worse(verdict, report.answer.verdict);
  }
  return static_cast<int>(verdict);
}

int run(SmtSolving solving) try {
  const bool has_file = !solving.file.empty() && solving.file != "-";
  std::stringbuf file(has_file ? read_file(solving.file) : "", std::ios::in);
  solving.resources.interrupt = catch_interrupts();
  hold_smtlib_dialogue(has_file ? file : standard_input(), {print, complain, solving.resources});
  return 0;
} catch (const InputError& error) {
  throw FileError(solving.file, error);
}

int run(const Generation& generation) {
  if (!generation.out) {
    print(generation.family->write(generation.recipe));
    return 0;
  }
  for (std::size_t index = 0; index < generation.count; ++index) {
    const SuiteMember member = generation.member(index);
    write_file(*generation.out / member.name, member.text());
  }
  return 0;
}

int run_command(const Command& chosen) {
  return std::visit([](auto& command) { return run(command); }, chosen);
}

}  // namespace
}  // namespace taut

int main(int count, char** arguments) {
  try {
    return taut::run_command(taut::parse_command_line(count, arguments));
  } catch (const taut::FileError& error) {
    taut::complain(error.what());
    return static_cast<int>(taut::Verdict::refused);
  } catch (const std::exception& error) {
    taut::complain(fmt::format("taut: error: {}\n", error.what()));
    return static_cast<int>(taut::Verdict::refused);
  }
}
