#include "diffing.h"

#include <fmt/format.h>

#include "batch/presenting.h"
#include "batch/revisions.h"
#include "run/formats.h"
#include "terminal.h"

namespace taut::command {
namespace {

// By the status of a pair, in the order of `Verdict`.
constexpr std::array<std::string_view, kVerdicts.size()> kOutcomes{"same", "changed", "refused", "unknown"};

run::Request request_for_revisions(const Arguments& arguments) {
  run::Request request = arguments.request();
  if (request.action == "diff") request.action = "check";
  if (request.action == "tighten" && !request.properties.empty())
    throw InputError({}, "--tighten and --property exclude each other");
  request.resources = run::stretched(request.resources, arguments.number("--stretch").value_or(1));
  request.resources.interrupt = catch_interrupts();
  return request;
}

void require_no_idle_option(const Arguments& arguments, const batch::Revisions& revisions) {
  run::Kinds kinds;
  for (const std::string& file : revisions.files()) {
    if (const run::Format* format = run::find_format(file, arguments.text("--format"))) kinds.add(format->kind);
  }
  if (const auto idle = run::idle_option(arguments.command, arguments.options, kinds)) throw InputError({}, idle->text);
}

std::string json_of_pair(const batch::RevisedFile& file) {
  write::JsonWriter json;
  const auto write_side = [&](std::string_view key, const std::optional<write::Report>& report) {
    if (!report) return;
    json.object(key, [&] {
      json.text("file", report->file);
      json.text("verdict", to_string(report->answer.verdict));
      if (report->in_seconds) json.text("unit", "s");
      if (!report->answer.reason.empty()) json.text("reason", report->answer.reason);
      if (!report->refusal) return;
      json.object("error", [&] {
        const Remark& remark = report->refusal->remark;
        if (remark.position.line != 0) json.number("line", remark.position.line);
        if (remark.position.line != 0) json.number("column", remark.position.column);
        json.text("text", remark.text);
      });
    });
  };
  json.object("", [&] {
    json.number("format", 1);
    json.text("name", file.name);
    json.text("outcome", kOutcomes.at(static_cast<std::size_t>(file.status())));
    write_side("old", file.before);
    write_side("new", file.now);
    batch::write_changes(json, file.changes);
  });
  return std::move(json).line();
}

// Says why a side could not be compared in full. Its warnings would bury the new ones, and are left out.
void complain_of_side(const std::optional<write::Report>& report) {
  if (!report) return;
  complain(write::to_diagnostics({.file = report->file, .refusal = report->refusal}));
  std::string reason = report->answer.verdict == Verdict::unknown ? report->answer.reason : "";
  for (const auto& [name, answer] : report->properties) {
    if (reason.empty() && answer.verdict == Verdict::unknown) reason = fmt::format("{}: {}", name, answer.reason);
  }
  if (!reason.empty()) complain(write::printable(fmt::format("{}: unknown ({})", report->file, reason)) + '\n');
}

class DiffTally {
 public:
  void add(const batch::RevisedFile& file) {
    status = worse(status, file.status());
    ++by_status_.at(static_cast<std::size_t>(file.status()));
    failing_ += file.now && file.now->answer.verdict == Verdict::fails ? 1 : 0;
    ++count;
  }

  // A file that is no different may well fail, so the line says that too.
  [[nodiscard]] std::string text() const {
    const auto [same, changed, refused, unknown] = by_status_;
    std::string text =
        fmt::format("{} problem{} compared: {} changed, {} the same", count, count == 1 ? "" : "s", changed, same);
    if (refused > 0) text += fmt::format(", {} refused", refused);
    if (unknown > 0) text += fmt::format(", {} undecided", unknown);
    if (failing_ > 0) text += fmt::format("; {} fail{} in the new revision", failing_, failing_ == 1 ? "s" : "");
    return text + '\n';
  }

  Verdict status = Verdict::holds;
  std::size_t count = 0;

 private:
  std::array<std::size_t, kVerdicts.size()> by_status_{};
  std::size_t failing_ = 0;
};

}  // namespace

int compare_revisions(const Arguments& arguments) {
  const batch::Revisions revisions(arguments.operands.at(0), arguments.operands.at(1),
                                   request_for_revisions(arguments));
  require_no_idle_option(arguments, revisions);
  const bool as_json = arguments.has("--json");
  DiffTally tally;
  std::vector<batch::ChangedProblem> changed;
  const auto show_progress = [&] { draw_status(fmt::format("{} of {} compared", tally.count, revisions.size())); };
  show_progress();
  revisions.compare([&](const batch::RevisedFile& file) {
    tally.add(file);
    complain_of_side(file.before);
    complain_of_side(file.now);
    if (as_json) print(json_of_pair(file));
    if (!as_json && !file.changes.empty()) changed.push_back({file.name, file.changes});
    show_progress();
  });
  if (tally.count < revisions.size()) {
    complain(fmt::format("INCOMPLETE: stopped with {} to go\n", revisions.size() - tally.count));
    tally.status = worse(tally.status, Verdict::unknown);
  }
  print(as_json ? "" : tally.text() + batch::text_of_changes(changed, arguments.has("--full")));
  return static_cast<int>(tally.status);
}

}  // namespace taut::command
