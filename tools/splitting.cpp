#include "splitting.h"

#include <fmt/format.h>

#include "batch/part_files.h"
#include "run/run.h"
#include "run/splitting.h"
#include "terminal.h"
#include "write/json_writer.h"

namespace taut::command {
namespace {

struct Division {
  std::size_t count = 0;
  std::string_view by;
};

std::string text_of(const Division& division, const Arguments& arguments) {
  std::string text = fmt::format("{}: {} part{} in {}, by {}", arguments.operands.front(), division.count,
                                 division.count == 1 ? "" : "s", arguments.text("--out"), division.by);
  if (division.count < arguments.number("--parts")) text += "; it has too few choices for more";
  return write::printable(text) + '\n';
}

// It has no verdict, which could be taken for that of the problem.
std::string json_of(const Division& division, const write::Report& report) {
  write::JsonWriter json;
  json.object("", [&] {
    json.number("format", 1);
    json.text("file", report.file);
    json.text("by", division.by);
    json.object("counts", [&] { json.text("parts", std::to_string(division.count)); });
    json.object("statistics", [&] { json.text("conflicts", std::to_string(report.statistics.conflicts)); });
  });
  return std::move(json).line();
}

}  // namespace

int split_problem(const Arguments& arguments) {
  run::Request request = arguments.request();
  request.resources.interrupt = catch_interrupts();
  request.resources.on_progress = progress_line("splitting:");
  Division division;
  const write::Report report = run::run_task(arguments.operands.front(), request, [&](const run::Job& job, auto& own) {
    const std::vector<read::Part> parts = run::split(job, arguments.number("--parts").value(), own);
    batch::write_parts(parts, job.name, arguments.text("--out"), job.control);
    division = {parts.size(), parts.front().origin.place.back().is_by_ranges ? "ranges" : "cubes"};
  });
  complain(write::to_diagnostics(report));
  if (report.answer.verdict == Verdict::holds) {
    print(arguments.has("--json") ? json_of(division, report) : text_of(division, arguments));
  } else if (arguments.has("--json")) {
    print(write::to_json(report));
  } else if (report.answer.verdict == Verdict::unknown) {
    complain(write::printable(fmt::format("{}: not split: {}", report.file, report.answer.reason)) + '\n');
  }
  return static_cast<int>(report.answer.verdict);
}

}  // namespace taut::command
