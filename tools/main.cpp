#include <fmt/format.h>

#include "formats/files.h"
#include "options.h"
#include "terminal.h"

namespace taut {
namespace {

int run(int status) { return status; }

int run(Analysis analysis) {
  Verdict verdict = Verdict::holds;
  analysis.request.resources.interrupt = catch_interrupts();
  for (std::size_t index = 0; const std::string& file : analysis.files) {
    analysis.request.resources.on_progress =
        progress_line(fmt::format("file {} of {}:", ++index, analysis.files.size()));
    const Report report = run_file(file, analysis.request);
    complain(to_diagnostics(report));
    print(analysis.json ? to_json(report) : to_text(report, analysis.text));
    verdict = worse(verdict, report.answer.verdict);
  }
  return static_cast<int>(verdict);
}

int run(const Generation& generation) {
  if (!generation.out) {
    print(generation.family->write(generation.recipe));
    return 0;
  }
  for (std::size_t index = 0; index < generation.count; ++index) {
    Recipe recipe = generation.recipe;
    recipe.seed += index;
    const Family* family = generation.family;
    const auto [name, text] =
        family == nullptr
            ? suite_member(generation.recipe.seed, index)
            : SuiteMember{fmt::format("{}-{}.{}", family->name, recipe.seed, family->suffix), family->write(recipe)};
    write_file(*generation.out / name, text);
  }
  return 0;
}

}  // namespace
}  // namespace taut

int main(int count, char** arguments) {
  try {
    return std::visit([](auto command) { return taut::run(std::move(command)); },
                      taut::parse_command_line(count, arguments));
  } catch (const std::exception& error) {
    taut::complain(fmt::format("taut: error: {}\n", error.what()));
    return static_cast<int>(taut::Verdict::refused);
  }
}
