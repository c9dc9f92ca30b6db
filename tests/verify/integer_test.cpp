#include "verify/integer.h"

#include <gtest/gtest.h>

#include <set>

#include "base/random.h"
#include "verify/cells.h"

namespace taut::verify {
namespace {

TEST(Integer, AgreesWithWholeNumbersAcrossTheEndsOfAWord) {
  std::vector<Whole> numbers;
  for (const Whole& centre : {Whole(0), Whole(INT64_MAX), Whole(INT64_MIN), Whole(1) << 62, -(Whole(1) << 90)}) {
    for (int offset = -2; offset <= 2; ++offset) numbers.push_back(centre + offset);
  }
  for (const Whole& a : numbers) {
    EXPECT_EQ(Integer(a).is_odd(), a % 2 != 0);
    for (const Whole& b : numbers) {
      EXPECT_EQ((Integer(a) + Integer(b)).whole(), a + b);
      EXPECT_EQ((Integer(a) - Integer(b)).whole(), a - b);
      EXPECT_EQ(Integer(a) < Integer(b), a < b);
      EXPECT_EQ(Integer(a) == Integer(b), a == b);
      if (b <= 0) continue;
      const auto [quotient, rest] = Integer(a).divided_by(Integer(b));
      EXPECT_TRUE((quotient.whole() * b) + rest.whole() == a && rest >= 0 && rest < Integer(b));
    }
  }
}

TEST(Cells, AgreeWithASetOfNumbers) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Cells cells;
    std::set<std::int64_t> plain;
    for (int count = 0; count < 6; ++count) {
      const auto low = static_cast<std::int64_t>(random.below(30));
      const std::int64_t high = low + static_cast<std::int64_t>(random.below(6)) - 1;
      cells.add({low, high});
      for (std::int64_t cell = low; cell <= high; ++cell) plain.insert(cell);
    }
    const std::vector<Range> rest = cells.outside({3, 27});
    for (std::int64_t cell = 0, last = -1; cell < 40; ++cell) {
      if (!plain.contains(cell)) last = cell;
      ASSERT_TRUE(cells.last_outside(cell) == last);
      ASSERT_EQ(std::ranges::any_of(rest, [&](const Range& own) { return own.low <= cell && cell <= own.high; }),
                cell >= 3 && cell <= 27 && !plain.contains(cell));
    }
  }
}

}  // namespace
}  // namespace taut::verify
