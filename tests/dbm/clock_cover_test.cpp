#include "dbm/clock_cover.h"

#include "base/random.h"
#include "support/sanitized.h"

namespace taut::test {
namespace {

using Zone = dbm::ClockZone<std::int16_t>;
using Limits = std::vector<dbm::ClockLimits>;

constexpr std::size_t kPoints = 4;
// All constants are multiples of this, so whole numbers meet every order of the three clocks' fractions.
constexpr int kUnit = 4;
constexpr int kLargest = 2;

std::int16_t code(std::int64_t value, bool is_closed = true) {
  return static_cast<std::int16_t>((2 * value) + (is_closed ? 1 : 0));
}

Zone random_zone(Random& random) {
  Zone zone;
  zone.resize(kPoints);
  for (std::size_t cell = 0; cell < kPoints * kPoints; ++cell)
    zone.at(cell / kPoints, cell % kPoints) = cell < kPoints || cell % (kPoints + 1) == 0 ? Zone::kZero : Zone::kNone;
  for (std::uint64_t count = random.below(4); count > 0; --count) {
    const auto [row, column] = random.two_below(kPoints);
    const std::int64_t value = kUnit * random.between(-1, kLargest);
    zone.restrict(row, column, code(value, random.percent(50)));
  }
  return zone;
}

bool has_simulating(Zone zone, const std::array<std::int64_t, kPoints>& values, const Limits& limits) {
  for (std::size_t clock = 1; clock < kPoints; ++clock) {
    const std::int64_t value = values.at(clock);
    const dbm::ClockLimits own = limits[clock];
    if (!zone.restrict(0, clock, value > own.lower ? code(-own.lower, false) : code(-value))) return false;
    if (value <= own.upper && !zone.restrict(clock, 0, code(value))) return false;
  }
  return true;
}

bool is_simulated_at_each_point(const Zone& inner, const Zone& outer, const Limits& limits) {
  // No corner of a zone lies further out than three constants and a limit.
  constexpr std::int64_t kSide = kUnit * ((3 * kLargest) + 3);
  for (std::int64_t point = 0; point < kSide * kSide * kSide; ++point) {
    const std::array<std::int64_t, kPoints> values{0, point % kSide, point / kSide % kSide, point / kSide / kSide};
    bool is_inside = true;
    for (std::size_t cell = 0; cell < kPoints * kPoints && is_inside; ++cell)
      is_inside =
          code(values.at(cell / kPoints) - values.at(cell % kPoints)) <= inner.at(cell / kPoints, cell % kPoints);
    if (is_inside && !has_simulating(outer, values, limits)) return false;
  }
  return true;
}

TEST(ClockCover, AgreesWithSimulationPointByPoint) {
  int beyond_inclusion = 0;
  for (std::uint64_t seed = 0; seed < slow_seeds(400); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Zone inner = random_zone(random);
    const Zone outer = random_zone(random);
    const auto some_limit = [&] { return std::max<std::int64_t>(-1, kUnit * random.between(-1, kLargest)); };
    Limits limits(1);
    while (limits.size() < kPoints) limits.push_back({some_limit(), some_limit()});
    dbm::ClockCover<std::int16_t> cover;
    const bool includes = cover.covers(outer.cells().data(), inner.cells());
    cover.simulate_within(limits);

    const bool covers = cover.covers(outer.cells().data(), inner.cells());

    ASSERT_EQ(covers, is_simulated_at_each_point(inner, outer, limits));
    EXPECT_TRUE(!covers || cover.sketch_of(outer.cells()).may_cover(cover.sketch_of(inner.cells())));
    beyond_inclusion += covers && !includes ? 1 : 0;
  }
  EXPECT_GT(beyond_inclusion, 5);
}

}  // namespace
}  // namespace taut::test
