#include "verify/cycle.h"

#include "base/random.h"
#include "read/tcsp.h"
#include "support/answers.h"
#include "tcsp/schedule.h"

namespace taut::test {
namespace {

using Cited = std::vector<verify::CitedEdge>;

template <class... Arguments>
std::string fault_in_cycle(const Arguments&... arguments) {
  try {
    verify::confirm_cycle(arguments...);
    return "none";
  } catch (const Undecided& undecided) {
    EXPECT_EQ(undecided.reason.doubt, Doubt::rejected);
    return undecided.reason.name;
  }
}

verify::CitedEdge upper_end(const Network& network, std::uint32_t constraint, std::size_t piece = 0) {
  const Term& term = network.terms(ConstraintId(constraint)).front();
  return {ConstraintId(constraint), Edge::upper(term.pair, network.pieces(term)[piece])};
}

verify::CitedEdge lower_end(const Network& network, std::uint32_t constraint) {
  const Term& term = network.terms(ConstraintId(constraint)).front();
  return {ConstraintId(constraint), Edge::lower(term.pair, network.pieces(term).front())};
}

TEST(CycleChecker, ASumOfZeroNeedsAnOpenEnd) {
  const auto fault = [](const char* text) {
    const Network network = read::read_tcsp(text).problem.network;
    return fault_in_cycle(network, Cited{upper_end(network, 0), lower_end(network, 1)}, verify::Ends::outermost);
  };
  EXPECT_EQ(fault("b - a in [0,2)\nb - a in [2,3]"), "none");
  EXPECT_EQ(fault("b - a in [0,2]\nb - a in (2,3]"), "none");
  EXPECT_EQ(fault("b - a in [0,1]\nb - a in [2,3]"), "none");
  EXPECT_THAT(fault("b - a in [0,2]\nb - a in [2,3]"), HasSubstr("less than zero"));
  EXPECT_THAT(fault("b - a in [0,3)\nb - a in (2,3]"), HasSubstr("less than zero"));
  EXPECT_THAT(fault("b - a in [0,1]\nc - a in [2,3]"), HasSubstr("not closed"));
  EXPECT_THAT(fault("b - a in [0,inf)\nb - a in [2,3]"), HasSubstr("does not have"));
}

TEST(CycleChecker, AnInnerEndOrAnAlternativeRefutesOnlyOneChoice) {
  for (const char* text : {"b - a in [0,1]+[5,6]\nb - a in [2,9]", "b - a in [0,1] or c - a in [0]\nb - a in [2,9]"}) {
    const Network network = read::read_tcsp(text).problem.network;
    const Cited cycle{upper_end(network, 0), lower_end(network, 1)};
    EXPECT_EQ(fault_in_cycle(network, cycle, verify::Ends::of_one_choice), "none");
    EXPECT_THAT(fault_in_cycle(network, cycle, verify::Ends::outermost), HasSubstr("does not have"));
  }
}

// Each differs from the cycle in one edge.
std::vector<Cited> mutants_of(const Cited& cycle, std::size_t constraints, std::size_t points) {
  std::vector<Cited> all;
  for (std::size_t index = 0; index < cycle.size(); ++index) {
    const auto change = [&]() -> verify::CitedEdge& { return all.emplace_back(cycle)[index]; };
    const auto [from, to, bound] = cycle[index].edge;
    change().edge.bound = Cut::beside(bound.value() - 1, bound.is_above());
    change().edge.bound = Cut::beside(bound.value(), !bound.is_above());
    change().edge.bound = Cut::minus_infinity();
    change().edge = {to, from, bound};
    change().edge.to = PointId((to + 1) % points);
    change().constraint = ConstraintId((cycle[index].constraint + 1) % constraints);
    change().constraint = ConstraintId(constraints);
    change() = cycle[(index + 1) % cycle.size()];
    Cited& shorter = all.emplace_back(cycle);
    shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index));
  }
  all.emplace_back();
  return all;
}

TEST(CycleChecker, PassesTheSolversCyclesAndNoMutant) {
  constexpr std::size_t kPoints = 7;
  Control control({.threads = 1});
  std::size_t seen = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Network network(kPoints);
    // No two constraints are about the same points, so none has the bound of another.
    for (std::size_t index = 0; index < 2 * kPoints; ++index) {
      const Ticks low = random.between(-9, 3);
      network.add({PointId(index / 2), PointId(((index / 2) + 1 + (index % 2)) % kPoints)},
                  Interval{Cut::beside(low, random.percent(50)), Cut::beside(low + 7, random.percent(50))});
    }
    const auto outcome = tcsp::schedule_scenario(kPoints, network.hulls(), control);
    if (std::holds_alternative<Schedule>(outcome)) continue;
    ++seen;
    const Cited cycle = std::get<tcsp::NegativeCycle>(outcome).cited();
    ASSERT_EQ(fault_in_cycle(network, cycle, verify::Ends::outermost), "none");
    for (const Cited& mutant : mutants_of(cycle, network.size(), kPoints)) {
      ASSERT_NE(fault_in_cycle(network.hulls(), mutant), "none");
      ASSERT_NE(fault_in_cycle(network, mutant, verify::Ends::outermost), "none");
      ASSERT_NE(fault_in_cycle(network, mutant, verify::Ends::of_one_choice), "none");
    }
  }
  EXPECT_GT(seen, 50);
}

}  // namespace
}  // namespace taut::test
