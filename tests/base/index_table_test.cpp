#include "base/index_table.h"

#include <set>

#include "base/random.h"
#include "support/answers.h"

namespace taut::test {
namespace {

TEST(IndexTable, AgreesWithASetEvenIfHashesCollide) {
  Random random(1);
  IndexTable table;
  std::set<std::uint32_t> twin;
  for (int step = 0; step < 20'000; ++step) {
    const std::uint32_t item = random.below(300);
    const std::uint64_t hash = mixed(0, item % 40);
    const auto is_same = [&](std::uint32_t index) { return index == item; };
    ASSERT_EQ(table.find(hash, is_same).has_value(), twin.contains(item)) << step;
    if (twin.contains(item) && random.percent(70)) {
      table.remove(hash, item);
      twin.erase(item);
    } else {
      ASSERT_EQ(table.find_or_add(hash, twin.insert(item).second ? item : 1000, is_same), item) << step;
    }
  }
}

}  // namespace
}  // namespace taut::test
