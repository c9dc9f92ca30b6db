#include "analyses.h"

#include <fmt/format.h>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>

#include "base/machine.h"
#include "run/defines.h"
#include "run/formats.h"
#include "run/smtlib.h"
#include "terminal.h"
#include "text/files.h"
#include "text/outputs.h"
#include "write/file_error.h"

namespace taut::command {
namespace {

void require_options_apply(const Arguments& arguments, const run::Request& request) {
  run::Kinds kinds;
  for (const std::string& file : arguments.operands) {
    if (const run::Format* format = run::find_format(file, request.format)) kinds.add(format->kind);
  }
  if (const auto idle = run::idle_option(arguments.command, arguments.options, kinds)) throw InputError({}, idle->text);
}

void require_safe_outputs(std::span<const std::string> files, const run::Request& request) {
  text::Outputs outputs;
  for (const auto& path : {request.output, request.chart, request.dump}) {
    if (!path) continue;
    if (files.size() > 1) throw InputError({}, "writing a file takes one input file");
    outputs.add(*path);
  }
  for (const std::string& file : files) outputs.protect(file);
}

// Unless the user set a limit, memory that one stage frees is kept for the next, which would otherwise spend a tenth of
// its time on page faults.
void plan_memory(Resources& resources, std::uintmax_t input_bytes = 0) {
  constexpr int kLargestKept = 32 << 20;
  if (resources.memory_limit) return;
  mallopt(M_MMAP_THRESHOLD, kLargestKept);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestKept);
  if (is_memory_confined()) resources.memory_limit = safe_bytes();

  // For a large file the heap starts out in huge pages, since the serial steps would mostly wait for small ones.
  constexpr std::uintmax_t kLargeFile = 1 << 20;
  constexpr std::uintmax_t kLargestHeap = 1 << 30;
  if (input_bytes < kLargeFile) return;
  const std::uintptr_t heap = std::min(16 * input_bytes, kLargestHeap);
  constexpr int kUsualPad = 128 << 10;
  auto* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(heap + kLargestKept));
  mallopt(M_TOP_PAD, static_cast<int>(heap));
  std::vector<char> grows_the_heap;
  grows_the_heap.reserve(kLargestKept / 2);
  mallopt(M_TOP_PAD, kUsualPad);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

struct Leftovers {
  write::Report report;
  std::shared_ptr<void> model;
};

void show(const write::Report& report, const Arguments& arguments) {
  complain(write::to_diagnostics(report));
  if (arguments.command->output == run::Command::Output::reports) {
    print(arguments.has("--json") ? write::to_json(report)
                                  : write::to_text(report, {arguments.has("--full"), arguments.has("--statistics")}));
  } else if (report.answer.verdict == Verdict::unknown || report.answer.verdict == Verdict::fails) {
    complain(write::to_text(report, {}));
  }
  print(report.exported);
}

}  // namespace

int analyse_files(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.operands;
  run::Request request = arguments.request();
  require_safe_outputs(files, request);
  require_options_apply(arguments, request);
  request.resources =
      run::stretched(request.resources, arguments.command == "export" ? 1 : arguments.number("--stretch").value_or(1));
  std::error_code no_size;
  const std::uintmax_t bytes = std::filesystem::file_size(files.front(), no_size);
  plan_memory(request.resources, no_size ? 0 : bytes);
  request.resources.interrupt = catch_interrupts();
  request.on_improvement = [](const write::Report& so_far) {
    complain(write::printable(fmt::format("{}: {}", so_far.file, so_far.answer.summary)) + '\n');
  };
  const run::FileGroup group(files, request);
  Verdict verdict = Verdict::holds;
  // The end of the process frees this at once. Freeing a long chart piece by piece would keep one thread busy for as
  // long as many take to solve it.
  static Leftovers& last = *new Leftovers;
  for (std::size_t index = 0; index < files.size(); ++index) {
    request.resources.on_progress = progress_line(fmt::format("file {} of {}:", index + 1, files.size()));
    last = {};
    last.report = group.run(index, request, &last.model);
    show(last.report, arguments);
    verdict = worse(verdict, last.report.answer.verdict);
  }
  return static_cast<int>(verdict);
}

int answer_smtlib(const Arguments& arguments) {
  const std::string name = arguments.operands.empty() ? "" : arguments.operands.front();
  const bool has_file = !name.empty() && name != "-";
  try {
    const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(has_file ? std::fopen(name.c_str(), "rbe") : nullptr,
                                                                  std::fclose);
    if (has_file && !file) throw InputError({}, "cannot read the file: " + text::last_error());
    Resources resources = arguments.request().resources;
    plan_memory(resources);
    resources.interrupt = catch_interrupts();
    run::hold_smtlib_dialogue(*input_from(has_file ? fileno(file.get()) : STDIN_FILENO), {print, complain, resources});
    return 0;
  } catch (const InputError& error) {
    throw write::FileError(name, error);
  }
}

}  // namespace taut::command
