// What the latest run of a shard set out to solve. A report holds the journal against it, and so knows what is
// missing and what is out of date.
#pragma once

#include "batch/suite.h"
#include "read/part.h"

namespace taut::batch {

inline constexpr std::string_view kPlanSuffix = ".plan";

struct PlanHeading {
  Shard shard;
  Key suite;
  std::uint64_t started = 0;  // nanoseconds since 1970
  std::string whole{};        // if all problems of all shards are its parts
  std::string folder{};       // in which the batch ran, and from which its paths lead; old plans lack it
};

struct PlannedProblem {
  std::string file;
  std::string label;
  std::string below_root;
  Key key;
  std::optional<Verdict> expected;
  // The plan has U+FFFD in the name, and not the bytes that it stands for. Another problem may then be spelled alike.
  bool has_lost_bytes = false;
  std::shared_ptr<const read::Origin> origin{};  // of a part of a split problem
  bool verifies = false;
};

struct WrittenPlan {
  std::vector<Key> keys;                      // by problem
  std::map<std::size_t, read::Origin> parts;  // the same, of those that are parts
};

// Reads every file of the suite, and replaces the plan. Throws FileError.
WrittenPlan write_plan(const std::filesystem::path& path, const Suite& suite, Shard shard);

// Without `visit`, only the first line is read. Throws InputError.
PlanHeading read_plan(std::istream& input, const std::function<void(PlannedProblem)>& visit = {});

}  // namespace taut::batch
