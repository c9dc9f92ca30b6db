// Gives any bytes to one reader, and what it reads to the analyses. The fuzzer and the test of its findings share this.
#pragma once

#include <sstream>

#include "batch/journal.h"
#include "batch/plan.h"
#include "formats/smtlib.h"

namespace taut::test {

// The reader is a suffix. Returns the first internal error, if there is one.
inline std::string feed(std::string_view reader, const std::string& bytes) try {
  const Resources resources{.threads = 1, .time_limit = std::chrono::milliseconds(200)};
  std::istringstream input(bytes);
  if (reader == "suite") {
    std::size_t count = 0;
    read_manifest(bytes, {}, [&](const Remark&, const Treatment&) {
      if (++count > 1000) throw InputError({}, "enough");
    });
  } else if (reader == "jsonl") {
    read_journal(input, [](const JournalLine&) {});
  } else if (reader == "plan") {
    read_plan(input, [](const PlannedProblem&) {});
  } else {
    std::string said;
    const auto hear = [&](std::string_view text) { said += text; };
    if (reader == "smt2") hold_smtlib_dialogue(*input.rdbuf(), {hear, hear, resources});
    for (const Action action : {Action::check, Action::tighten, Action::explain, Action::export_smtlib, Action::explore,
                                Action::unfold, Action::schedule}) {
      Request request{
          .action = action, .format = std::string(reader), .settings = {.depth = 4}, .resources = resources};
      if (reader == "mpr" || reader == "mmd") {
        request.properties = {"proper",  "consistent", "weakly-consistent", "race-free",     "requirements",
                              "acyclic", "fifo",       "deadlock-free",     "livelock-free", "realizable"};
      }
      const Report report = run_text("fuzzed", bytes, request);
      said += to_diagnostics(report) + to_text(report, {}) + to_json(report);
      if (report.refusal && action == Action::check) break;
    }
    const std::size_t error = said.find("internal error: ");
    if (error != std::string::npos && bytes.find("internal error") == std::string::npos) return said.substr(error, 100);
  }
  return {};
} catch (const InputError&) {
  return {};
}

}  // namespace taut::test
