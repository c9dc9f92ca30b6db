// What changed between two runs of a suite: verdicts, tightened values and times.
#include <fmt/format.h>

#include <map>
#include <set>

#include "batch/results.h"

namespace taut::batch {
namespace {

// Constraints are matched by their names, so lines may move.
void compare_values(const write::Report& now, const write::Report& before, std::vector<Change>& changes) {
  if (!now.constraints || !before.constraints) return;
  std::multimap<std::string_view, std::string_view> earlier;
  for (const write::Report::Constraint& constraint : *before.constraints)
    earlier.emplace(constraint.name, constraint.tight);
  for (const auto& [position, name, given, tight] : *now.constraints) {
    const auto match = earlier.lower_bound(name);
    const bool is_new = match == earlier.end() || match->first != name;
    if (is_new || match->second != tight)
      changes.push_back(
          {"values", fmt::format("line {}, {}: {} → {}", position.line, name, is_new ? "new" : match->second, tight)});
    if (!is_new) earlier.erase(match);
  }
  for (const auto& [name, tight] : earlier) changes.push_back({"values", fmt::format("{}: {} → gone", name, tight)});
}

void compare_verdicts(const write::Report& now, const write::Report& before, std::vector<Change>& changes) {
  const auto note = [&](const std::string& what, Verdict from, Verdict to) {
    if (from != to) changes.push_back({"verdict", fmt::format("{}{} → {}", what, to_string(from), to_string(to))});
  };
  note("", before.answer.verdict, now.answer.verdict);
  if (!changes.empty()) return;
  for (const auto& [name, answer] : now.properties) {
    const auto earlier = std::ranges::find(before.properties, name, &write::Report::Property::name);
    if (earlier != before.properties.end()) note(name + ": ", earlier->answer.verdict, answer.verdict);
  }
}

// Less than twice, or than a tenth of a second, is noise.
bool differ_in_time(const Result& a, const Result& b) {
  const std::uint64_t shorter = std::min(a.microseconds(), b.microseconds());
  return std::max(a.microseconds(), b.microseconds()) > std::max(2 * shorter, shorter + 100'000);
}

}  // namespace

void compare(Results& now, const Results& before) {
  // A suite that was moved or copied is matched by the paths below its root, where those are unique.
  std::map<Result::Identity, const Result*> by_name;
  std::map<std::string, const Result*> below_root;
  for (const Result& result : before.problems) by_name.emplace(result.identity(), &result);
  std::set<Result::Identity> names;
  for (const Result& result : now.problems) names.insert(result.identity());
  for (const auto& [name, result] : by_name) {
    if (names.contains(name)) continue;
    if (const auto [place, is_new] = below_root.emplace(result->problem.below_root + result->problem.label, result);
        !is_new)
      place->second = nullptr;
  }
  std::array<Int128, 2> totals{};
  for (Result& result : now.problems) {
    const Result* earlier = by_name.contains(result.identity())
                                ? by_name[result.identity()]
                                : std::exchange(below_root[result.problem.below_root + result.problem.label], nullptr);
    if (earlier == nullptr) {
      result.changes.push_back({"added", "not in the earlier run"});
      continue;
    }
    by_name.erase(earlier->identity());
    if (!result.record || !earlier->record) continue;
    const write::Report ours = now.report_of(result);
    const write::Report theirs = before.report_of(*earlier);
    compare_verdicts(ours, theirs, result.changes);
    if (result.verdict() == Verdict::holds && earlier->verdict() == Verdict::holds)
      compare_values(ours, theirs, result.changes);
    if (differ_in_time(result, *earlier))
      result.changes.push_back({"time", fmt::format("{} s → {} s", earlier->seconds(), result.seconds())});
    totals = {totals[0] + earlier->microseconds(), totals[1] + result.microseconds()};
  }
  now.comparison.push_back(fmt::format("time of the problems that both runs solved: {} s → {} s",
                                       decimal_text(totals[0] / 1000, -3), decimal_text(totals[1] / 1000, -3)));
  for (const std::string& gap : before.gaps) now.comparison.push_back("the earlier run is incomplete: " + gap);
  for (const auto& [name, result] : by_name) now.comparison.push_back("only in the earlier run: " + result->name());
}

}  // namespace taut::batch
