// What the latest run of a shard set out to solve. A report holds the journal against it, and so knows what is
// missing and what is out of date.
#pragma once

#include "batch/suite.h"

namespace taut::batch {

inline constexpr std::string_view kPlanSuffix = ".plan";

struct PlanHeading {
  Shard shard;
  Key suite;
  std::uint64_t started = 0;  // nanoseconds since 1970
};

struct PlannedProblem {
  std::string file;
  std::string label;
  std::string below_root;
  Key key;
  std::optional<Verdict> expected;
  // The plan has U+FFFD in the name, and not the bytes that it stands for. Another problem may then be spelled alike.
  bool has_lost_bytes = false;
};

// Reads every file of the suite, replaces the plan, and returns the key of each problem. Throws FileError.
std::vector<Key> write_plan(const std::filesystem::path& path, const Suite& suite, Shard shard);

// Without `visit`, only the first line is read. Throws InputError.
PlanHeading read_plan(std::istream& input, const std::function<void(PlannedProblem)>& visit = {});

}  // namespace taut::batch
