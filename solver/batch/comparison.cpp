// What changed between two runs of a suite: which problems are the same, and which of them can be compared.
#include <fmt/format.h>

#include <map>
#include <set>

#include "batch/results.h"

namespace taut::batch {
namespace {

// Less than twice, or than a tenth of a second, is noise.
bool differ_in_time(const Result& a, const Result& b) {
  const std::uint64_t shorter = std::min(a.microseconds(), b.microseconds());
  return std::max(a.microseconds(), b.microseconds()) > std::max(2 * shorter, shorter + 100'000);
}

// The problems of the earlier run, each to be taken once.
class EarlierProblems {
 public:
  // A suite that was moved or copied is matched by the paths below its root, where those are unique.
  EarlierProblems(const Results& now, const Results& before) {
    for (const Result& result : before.problems) left.emplace(result.identity(), &result);
    std::set<Result::Identity> names;
    for (const Result& result : now.problems) names.insert(result.identity());
    for (const auto& [name, result] : left) {
      if (names.contains(name)) continue;
      if (const auto [place, is_new] = below_root_.emplace(path_of(*result), result); !is_new) place->second = nullptr;
    }
  }

  // Null if there is none.
  const Result* take(const Result& result) {
    const Result* earlier = left.contains(result.identity()) ? left[result.identity()]
                                                             : std::exchange(below_root_[path_of(result)], nullptr);
    if (earlier != nullptr) left.erase(earlier->identity());
    return earlier;
  }

  std::map<Result::Identity, const Result*> left;

 private:
  static std::string path_of(const Result& result) { return result.problem.below_root + result.problem.label; }

  std::map<std::string, const Result*> below_root_;
};

std::vector<Change> changes_of(const Result& result, const write::Report& ours, const Result& earlier,
                               const write::Report& theirs) {
  std::vector<Change> changes = changes_between(theirs, ours);
  // Whether a verdict is welcome depends on what was expected.
  if (ours.answer.verdict != theirs.answer.verdict) changes.front().is_worse = result.outcome() != Verdict::holds;
  if (differ_in_time(result, earlier))
    changes.push_back({"time", fmt::format("{} s → {} s", earlier.seconds(), result.seconds())});
  return changes;
}

}  // namespace

void compare(Results& now, const Results& before) {
  Comparison& comparison = now.comparison.emplace(Comparison{before.run});
  EarlierProblems earlier_problems(now, before);
  std::map<std::string_view, std::size_t> not_compared;  // by the reason
  std::array<Int128, 2> totals{};
  for (Result& result : now.problems) {
    const Result* earlier = earlier_problems.take(result);
    if (earlier == nullptr && before.may_lack(result)) {
      ++not_compared["in a shard that the earlier run lacks"];
    } else if (earlier == nullptr) {
      result.changes = changes_of_new(now.report_of(result));
      result.changes.insert(
          result.changes.begin(),
          {"added",
           fmt::format("not in the earlier run; now {}", result.record ? to_string(result.verdict()) : "unsolved"),
           result.outcome() != Verdict::holds});
    } else if (!result.record || !earlier->record) {
      ++not_compared[result.record ? "unsolved in the earlier run" : "unsolved in this run"];
    } else {
      result.changes = changes_of(result, now.report_of(result), *earlier, before.report_of(*earlier));
      if (result.verdict() == Verdict::unknown && earlier->verdict() == Verdict::unknown)
        ++not_compared["undecided in both runs"];
      totals = {totals[0] + earlier->microseconds(), totals[1] + result.microseconds()};
    }
  }
  for (const auto& [name, result] : earlier_problems.left) {
    if (now.may_lack(*result)) {
      ++not_compared["in a shard that this run lacks"];
      continue;
    }
    std::vector<Change> changes = changes_of_vanished(before.report_of(*result));
    changes.insert(changes.begin(), {"removed", "only in the earlier run"});
    comparison.vanished.push_back({result->name(), std::move(changes)});
  }
  for (const std::string& gap : before.gaps) comparison.doubts.push_back("the earlier run is incomplete: " + gap);
  for (const auto& [reason, count] : not_compared)
    comparison.doubts.push_back(
        fmt::format("not compared: {} problem{} {}", count, count == 1 ? " is" : "s are", reason));
  comparison.times = fmt::format("time of the problems that both runs solved: {} s → {} s",
                                 decimal_text(totals[0] / 1000, -3), decimal_text(totals[1] / 1000, -3));
}

}  // namespace taut::batch
