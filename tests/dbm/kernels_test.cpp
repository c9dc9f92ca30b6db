#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "base/random.h"
#include "dbm/closure.h"
#include "dbm/potential.h"
#include "dbm/zone.h"

namespace taut::test {
namespace {

// Edges around hidden times. A negative `slack` lets cycles become negative.
dbm::Zone random_zone(Random& random, std::size_t size, Ticks slack, bool strict = false) {
  std::vector<Ticks> times(size);
  for (Ticks& time : times) time = random.between(0, 8);
  dbm::Zone zone(size);
  for (std::size_t count = 0; count < 3 * size; ++count) {
    const auto [from, to] = random.two_below(size);
    const Ticks value = times[to] - times[from] + random.between(slack, 3);
    zone.restrict({PointId(from), PointId(to), Cut::beside(value, !strict || random.percent(70))});
  }
  return zone;
}

template <class Lane>
dbm::Matrix<Lane> matrix_of(const dbm::Zone& zone) {
  dbm::Matrix<Lane> matrix(zone.size());
  for (std::size_t from = 0; from < zone.size(); ++from) {
    for (std::size_t to = 0; to < zone.size(); ++to) {
      if (zone.bound(from, to).finite()) matrix.lower(from, to, static_cast<Lane>(zone.bound(from, to).value()));
    }
  }
  return matrix;
}

std::vector<std::uint32_t> cells_in(std::span<const std::uint64_t> alarmed) {
  std::vector<std::uint32_t> cells;
  for (const std::uint64_t vector : alarmed) {
    for (std::uint64_t lanes = vector >> 32; lanes != 0; lanes &= lanes - 1)
      cells.push_back(static_cast<std::uint32_t>(vector) + std::countr_zero(lanes));
  }
  std::ranges::sort(cells);
  return cells;
}

template <class Lane>
class Kernel : public testing::Test {};
using LaneTypes = testing::Types<std::int16_t, std::int32_t, std::int64_t>;
TYPED_TEST_SUITE(Kernel, LaneTypes, );

TYPED_TEST(Kernel, ClosureAgreesWithTheScalarTwinOnEveryInstructionSet) {
  Control control({.threads = 2});
  for (std::uint64_t seed = 0; const std::size_t size : {2, 3, 7, 16, 31, 33, 64, 65, 159, 161, 200, 520}) {
    for (const Ticks slack : {0, -1}) {
      Random random(++seed);
      const dbm::Zone given = random_zone(random, size, slack);
      dbm::Zone closed = given;
      const bool consistent = closed.close_plainly();
      for (const dbm::Kernels<TypeParam>& kernels : dbm::supported_kernels<TypeParam>()) {
        SCOPED_TRACE(testing::Message() << kernels.name << ", seed " << seed);
        dbm::Matrix<TypeParam> matrix = matrix_of<TypeParam>(given);
        ASSERT_EQ(dbm::close(matrix, control, kernels), consistent);
        ASSERT_TRUE(!consistent || matrix == matrix_of<TypeParam>(closed));
      }
    }
  }
}

TYPED_TEST(Kernel, InsertionAndUndoAgreeWithTheScalarTwinOnEveryInstructionSet) {
  for (const dbm::Kernels<TypeParam>& kernels : dbm::supported_kernels<TypeParam>()) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      SCOPED_TRACE(testing::Message() << kernels.name << ", seed " << seed);
      Random random(seed);
      dbm::Zone zone = random_zone(random, 2 + random.below(seed == 0 ? 300 : 70), 0);
      ASSERT_TRUE(zone.close_plainly());
      const dbm::Matrix<TypeParam> before = matrix_of<TypeParam>(zone);
      dbm::Matrix<TypeParam> matrix = before;
      dbm::Matrix<TypeParam> alarms = matrix;
      const std::size_t cells_in_all = zone.size() * matrix.stride();
      std::vector<std::uint64_t> alarmed(cells_in_all);
      std::vector<std::uint64_t> scratch(matrix.stride());
      std::vector<std::uint64_t> is_saved(cells_in_all);
      std::vector<std::uint32_t> cells(cells_in_all);
      dbm::Lanes<TypeParam> lanes(cells_in_all);
      dbm::Update<TypeParam> update{matrix.row(0),
                                    alarms.row(0),
                                    zone.size(),
                                    matrix.stride(),
                                    scratch.data(),
                                    lanes.data(),
                                    cells.data(),
                                    0,
                                    is_saved.data(),
                                    alarmed.data(),
                                    0};
      for (int step = 0; step < 10; ++step) {
        const auto [from, to] = random.two_below(zone.size());
        const Ticks weight = random.between(-6, 6);
        if (!zone.tighten({PointId(from), PointId(to), Cut::above(weight)})) continue;
        kernels.insert(update, from, to, static_cast<TypeParam>(weight));
        ASSERT_TRUE(matrix == matrix_of<TypeParam>(zone));
        std::vector<std::uint32_t> fallen;
        for (std::uint32_t cell = 0; cell < cells_in_all; ++cell) {
          if (matrix.row(0)[cell] < alarms.row(0)[cell]) fallen.push_back(cell);
        }
        ASSERT_EQ(cells_in(std::span(alarmed).first(update.alarmed_count)), fallen);
        std::copy_n(matrix.row(0), cells_in_all, alarms.row(0));
      }
      kernels.undo(update, 0);
      ASSERT_TRUE(matrix == before);
    }
  }
}

TYPED_TEST(Kernel, ColumnMinimaAgreeWithTheScalarTwinOnEveryInstructionSet) {
  Random random(1);
  dbm::Zone zone = random_zone(random, 75, 0);
  ASSERT_TRUE(zone.close_plainly());
  const dbm::Matrix<TypeParam> matrix = matrix_of<TypeParam>(zone);
  std::vector<TypeParam> limits(zone.size());
  for (TypeParam& limit : limits) limit = static_cast<TypeParam>(random.between(-20, 0));
  for (const dbm::Kernels<TypeParam>& kernels : dbm::supported_kernels<TypeParam>()) {
    dbm::Lanes<TypeParam> minima(matrix.stride());
    kernels.column_minima(matrix.row(0), zone.size(), matrix.stride(), limits.data(), minima.data());
    for (std::size_t to = 0; to < zone.size(); ++to) {
      Ticks least = 0;
      for (std::size_t from = 0; from < zone.size(); ++from)
        least = std::min(least, Ticks{limits[from]} + matrix.row(from)[to]);
      ASSERT_EQ(minima[to], least) << kernels.name;
    }
  }
}

TEST(Zone, StrictBoundsSurviveTheKernelsAndEssentialEdgesImplyTheRest) {
  Control control({.threads = 1});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    dbm::Zone fast = random_zone(random, 12 + random.below(20), seed % 2 == 0 ? 1 : 0, true);
    dbm::Zone slow = fast;
    const bool consistent = slow.close_plainly();
    ASSERT_EQ(fast.close(control), consistent);
    if (!consistent) continue;
    ASSERT_EQ(fast, slow);
    dbm::Zone rebuilt(fast.size());
    for (const Edge edge : fast.essential_edges()) ASSERT_TRUE(rebuilt.tighten(edge));
    ASSERT_EQ(rebuilt, slow);
  }
}

TEST(Potential, AgreesWithAClosedMatrix) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    dbm::Zone zone(8);
    dbm::Potential graph(8);
    for (std::uint32_t step = 0; step < 30; ++step) {
      const auto [from, to] = random.two_below(8);
      const Ticks weight = random.between(-5, 9);
      const Edge edge{PointId(from), PointId(to), Cut::above(weight)};
      ASSERT_EQ(graph.add(edge.from, edge.to, weight, step), zone.tighten(edge));
      const std::optional<Int128> back = graph.distance(edge.to, edge.from);
      ASSERT_EQ(back ? Cut::above(static_cast<Ticks>(*back)) : Cut::infinity(), zone.bound(to, from));
    }
  }
}

}  // namespace
}  // namespace taut::test
