#include "base/machine.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>

namespace taut::inline base {
namespace {

// Nothing for "max", which is no number, and for -1.
std::optional<std::int64_t> positive_in(std::istream&& file) {
  std::int64_t number = 0;
  return file >> number && number > 0 ? std::optional(number) : std::nullopt;
}

void include_group(const std::filesystem::path& group, bool is_unified, GroupLimits& limits) {
  std::ifstream both(group / (is_unified ? "cpu.max" : "cpu.cfs_quota_us"));
  std::int64_t quota = 0;
  std::int64_t period = 0;
  both >> quota >> period;
  if (!is_unified) period = positive_in(std::ifstream(group / "cpu.cfs_period_us")).value_or(0);
  if (quota > 0 && period > 0)
    limits.cores = std::min<std::int64_t>(limits.cores.value_or(INT32_MAX), (quota + period - 1) / period);
  if (const auto bytes = positive_in(std::ifstream(group / (is_unified ? "memory.max" : "memory.limit_in_bytes"))))
    limits.bytes = std::min<std::uint64_t>(limits.bytes.value_or(UINT64_MAX), *bytes);
}

const GroupLimits& own_limits() {
  static const GroupLimits limits = read_group_limits();
  return limits;
}

std::uint64_t physical_bytes() { return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

}  // namespace

GroupLimits read_group_limits(const std::filesystem::path& root) {
  GroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory" && controllers != "cpu" && controllers != "cpu,cpuacct")
      continue;
    // A container may see its own group as the top, so each level counts if it exists.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    include_group(group, controllers.empty(), limits);
    for (const std::filesystem::path& level : std::filesystem::path(path).relative_path())
      include_group(group /= level, controllers.empty(), limits);
  }
  return limits;
}

// oneTBB knows the cores too, but asking it starts its runtime, which costs more than a small problem does.
unsigned usable_cores() {
  cpu_set_t cores;
  const unsigned allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return std::min(allowed, own_limits().cores.value_or(allowed));
}

std::uint64_t safe_bytes() { return (is_memory_confined() ? own_limits().bytes.value() : physical_bytes()) / 4 * 3; }

bool is_memory_confined() { return own_limits().bytes.value_or(UINT64_MAX) < physical_bytes(); }

}  // namespace taut::inline base
