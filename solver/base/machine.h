// How much of the machine this process may use. Containers and Slurm say that through control groups.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace taut::inline base {

// The tightest limits of the process's control group and of those around it, in either version of the interface.
struct GroupLimits {
  std::optional<unsigned> cores{};  // a quota of time, rounded up
  std::optional<std::uint64_t> bytes{};
};

// `root` stands for `/`.
GroupLimits read_group_limits(const std::filesystem::path& root = "/");

unsigned usable_cores();
// What a run may fill before the system might kill it. Some is kept back, since memory is only looked at now and then.
std::uint64_t safe_bytes();
// Whether a control group allows less than the machine has. It kills at its limit, where a machine would first slow
// down.
bool is_memory_confined();

}  // namespace taut::inline base
