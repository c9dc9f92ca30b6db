#include "base/machine.h"

#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

GroupLimits limits_among(const std::map<std::string, std::string>& files) {
  const Sandbox root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    root.write(name, text);
  }
  return read_group_limits(root.path());
}

TEST(ControlGroups, TheTightestOfTheGroupsAroundCounts) {
  const GroupLimits limits = limits_among({{"proc/self/cgroup", "0::/job/step\n"},
                                           {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"},
                                           {"sys/fs/cgroup/job/memory.max", "2000000\n"},
                                           {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"},
                                           {"sys/fs/cgroup/job/step/memory.max", "3000000\n"}});
  EXPECT_EQ(limits.cores, 3);
  EXPECT_EQ(limits.bytes, 2'000'000);
}

TEST(ControlGroups, AContainerOfTheFirstVersionSeesItsGroupAtTheTop) {
  const GroupLimits limits = limits_among({{"proc/self/cgroup", "4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n"},
                                           {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                           {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                           {"sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n"}});
  EXPECT_EQ(limits.cores, 1);
  EXPECT_EQ(limits.bytes, 4096);
}

TEST(ControlGroups, MayLimitNothing) {
  const GroupLimits limits = limits_among({{"proc/self/cgroup", "1:cpu:/\n0::/\n"},
                                           {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                                           {"sys/fs/cgroup/memory.max", "max\n"}});
  EXPECT_FALSE(limits.cores || limits.bytes);
}

}  // namespace
}  // namespace taut::test
