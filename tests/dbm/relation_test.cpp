#include "dbm/relation.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace taut::test {
namespace {

dbm::Zone zone_of_edges(Random& random, std::size_t points, std::size_t edges) {
  dbm::Zone zone(points);
  while (edges-- > 0) {
    const auto [from, to] = random.two_below(points);
    const Ticks value = random.between(-2, 3);
    static_cast<void>(zone.tighten({PointId(from), PointId(to), Cut::beside(value, random.percent(70))}));
  }
  return zone;
}

// Thirds of a tick meet every zone over three points. Point 0 is at time 0.
bool has_thirds(const dbm::Zone& zone, std::array<int, 3> thirds) {
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Cut bound = zone.bound(cell / 3, cell % 3);
    if (bound.finite() && thirds[cell % 3] - thirds[cell / 3] >= (3 * bound.value()) + (bound.is_above() ? 1 : 0))
      return false;
  }
  return true;
}

std::set<int> samples_of(const dbm::Federation& zones) {
  std::set<int> found;
  for (int code = 0; code < 61 * 61; ++code) {
    const auto has = [&](const dbm::Zone& zone) { return has_thirds(zone, {0, (code / 61) - 30, (code % 61) - 30}); };
    if (std::ranges::any_of(zones, has)) found.insert(code);
  }
  return found;
}

TEST(Federation, MergingAndCoveringAgreeWithSampling) {
  std::set<bool> outcomes;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    dbm::Federation zones;
    for (int count = 0; count < 4; ++count) zones.add(zone_of_edges(random, 3, 3));
    const dbm::Federation other(zone_of_edges(random, 3, 6));
    const std::set<int> samples = samples_of(zones);
    ASSERT_EQ(zones.covers(other), std::ranges::includes(samples, samples_of(other))) << seed;
    outcomes.insert(zones.covers(other));
    zones.merge();
    ASSERT_EQ(samples_of(zones), samples) << seed;
  }
  EXPECT_EQ(outcomes.size(), 2);
}

TEST(Relation, PowersAgreeWithOneRoundAfterAnother) {
  Control control({.threads = 1});
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const dbm::Relation loop{3, 3, dbm::Federation(zone_of_edges(random, 6, 12))};
    const dbm::Federation start(zone_of_edges(random, 3, 4));
    const dbm::Powers powers(loop, control);
    dbm::Federation plain = start;
    for (std::uint64_t rounds = 1; rounds < 20; ++rounds) {
      plain = loop.image(plain, control);
      ASSERT_TRUE(powers.after(start, rounds) == plain) << seed << " " << rounds;
    }
  }
}

}  // namespace
}  // namespace taut::test
