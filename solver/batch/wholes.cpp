// Among the results of a suite, puts each split problem in the place of its parts.
#include <fmt/format.h>

#include <set>

#include "batch/joining.h"
#include "batch/results.h"
#include "run/part_proof.h"

namespace taut::batch {
namespace {

// A file that cannot be read from here says nothing: reports are often made on another machine.
bool has_changed(const read::Origin& origin) {
  const Treatment any;
  const std::optional<std::string> content = Suite::Member{origin.file, {}, any}.read();
  return content && read::whole_of(origin, *content) != origin.whole;
}

}  // namespace

std::set<std::string> Results::join_parts() {
  struct Group {
    Joint joint;
    std::optional<Verdict> expected;
    std::uint64_t microseconds = 0;
  };
  std::map<std::string, Group> groups;
  std::set<std::pair<std::string, std::string>> names;
  for (const Result& result : problems) {
    if (!result.problem.origin) {
      names.emplace(result.problem.file, result.problem.label);
      continue;
    }
    part_steps.push_back({result.problem.origin, journals_[result.journal].parent_path() / run::PartProof::kFolder /
                                                     run::PartProof::file_name(*result.problem.origin)});
    Group& group = groups[result.problem.origin->whole];
    group.joint.add(*result.problem.origin,
                    {result.problem.file, result.record ? std::optional(result.verdict()) : std::nullopt,
                     [&] { return report_of(result); }});
    if (!group.expected) group.expected = result.problem.expected;
    group.microseconds += result.microseconds();
  }
  std::set<std::string> decided;
  std::vector<Result> wholes;
  for (const auto& [digest, group] : groups) {
    const read::Origin& origin = group.joint.origin();
    write::Report report = group.joint.report();
    report.elapsed = std::chrono::microseconds(group.microseconds);
    if (has_changed(origin))
      report.warnings.push_back({{}, "the file has changed since it was split, and this answer is about its old text"});
    // The file may also be in the suite by itself, or have been split for another question or with another text.
    std::string label;
    if (!names.emplace(origin.file, label).second) label = fmt::format(" (split {})", digest.substr(0, 8));
    Result& whole = wholes.emplace_back(
        Result{.problem = {origin.file, label, std::filesystem::path(origin.file).filename(), Key::of({digest}),
                           group.expected},
               .record = Record{.verdict = report.answer.verdict, .microseconds = group.microseconds},
               .has_warnings = !report.warnings.empty(),
               .joined = write::to_json(report)});
    whole.joined.pop_back();
    if (whole.verdict() == Verdict::holds || whole.verdict() == Verdict::fails) decided.insert(digest);
    for (const auto& [name, why] : group.joint.open_parts())
      open_parts.push_back(fmt::format("{}: {}", name, why.reason));
  }
  std::ranges::move(wholes, std::back_inserter(problems));
  return decided;
}

}  // namespace taut::batch
