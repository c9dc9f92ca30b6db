#include "base/interval_set.h"

#include <set>

#include "base/random.h"
#include "base/time.h"
#include "support/answers.h"

namespace taut::test {
namespace {

// Ends are multiples of 4, so that whole numbers sample both the ends and the inside of any set and of any sum.
IntervalSet random_set(Random& random) {
  IntervalSet set;
  for (std::size_t count = random.below(4); count > 0; --count) {
    const Ticks low = 4 * random.between(-6, 6);
    const Ticks high = low + (4 * random.between(0, 3));
    const Cut from = Cut::beside(low, random.percent(50));
    set.add({from, Cut::beside(high, random.percent(50))});
  }
  return set;
}

std::set<Ticks> members(const IntervalSet& set, Ticks step = 1) {
  std::set<Ticks> found;
  for (Ticks value = -100; value <= 100; value += step) {
    for (const Interval piece : set.pieces()) {
      if (piece.low <= Cut::below(value) && Cut::above(value) <= piece.high) found.insert(value);
    }
  }
  return found;
}

template <class Combine>
std::set<Ticks> combined(const IntervalSet& a, const IntervalSet& b, Combine combine) {
  std::set<Ticks> found;
  for (const Ticks x : members(a)) {
    for (const Ticks y : members(b)) {
      if (combine(x, y) % 2 == 0) found.insert(combine(x, y));
    }
  }
  return found;
}

TEST(IntervalSet, OperationsAgreeWithTheirMembers) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const IntervalSet a = random_set(random);
    const IntervalSet b = random_set(random);
    std::set<Ticks> either = members(a);
    either.merge(members(b));
    std::set<Ticks> only_a = members(a);
    std::erase_if(only_a, [in_b = members(b)](Ticks value) { return in_b.contains(value); });

    ASSERT_EQ(members(a | b), either);
    ASSERT_EQ(members(a - b), only_a);
    ASSERT_EQ(a & b, a - (a - b));
    ASSERT_EQ(a.complement().complement(), a);
    ASSERT_EQ(members(a + b, 2), combined(a, b, std::plus()));
    ASSERT_EQ(members(a.maximum(b), 2), combined(a, b, [](Ticks x, Ticks y) { return std::max(x, y); }));
  }
}

TEST(IntervalSet, KeepsAPointThatSeparatesOpenEnds) {
  IntervalSet set = Interval{Cut::below(0), Cut::below(2)};
  set.add({Cut::above(2), Cut::infinity()});
  EXPECT_EQ(set.pieces().size(), 2);
  set.add(Interval::closed(2, 2));
  EXPECT_EQ(set, Interval::at_least(0));
}

TEST(IntervalSet, CoMaximumFreesABranchThatTheOtherCanHide) {
  const IntervalSet total = Interval::closed(3, 5);
  EXPECT_EQ(total.co_maximum(Interval::closed(4, 9)), Interval::closed(0, 5));
  EXPECT_EQ(total.co_maximum(Interval::closed(0, 2)), total);
}

TEST(Time, DecimalsAreExact) {
  EXPECT_THAT(tight("b - a in [0.1]\nc - b in [0.2]\nmeasure c - a"), Contains("[0.3,0.3]"));
  EXPECT_EQ(decimal_text(-5, -3), "-0.005");
  EXPECT_EQ(decimal_text(12, 2), "1200");
  EXPECT_FALSE(parse_time("1234567890123456789"));
}

}  // namespace
}  // namespace taut::test
