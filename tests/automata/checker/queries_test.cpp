// The checkers behind queries: regions that repeat, words that break a formula, and bounds of a fixed point.
#include "automata/checker/absence.h"
#include "automata/timed_run.h"
#include "automata/zone_search.h"
#include "read/uppaal.h"
#include "support/uppaal.h"

namespace taut::test {
namespace {

// Its one edge is a loop.
read::QueriedNetwork looping(const std::string& edge) {
  return read::QueriedNetwork::of_uppaal(uppaal("clock x, y;", {{"P", {"a", "a > a: " + edge}}}), {});
}

// Dates are in tenths.
bool repeats(const read::QueriedNetwork& network, std::vector<Int128> dates,
             const automata::LinearFormula* broken = nullptr) {
  const std::size_t rounds = dates.size();
  const automata::TimedRun run{{{0}, {rounds, {0}}}, std::move(dates), 1};
  return is_run_to(*network.system, run, {.loop = 1, .rounds = rounds, .broken = broken}, Control());
}

TEST(LoopsOfAutomata, RepeatOnlyFromARegionThatComesAgain) {
  EXPECT_FALSE(repeats(looping("x == 1 && y <= 3; ; x = 0"), {10, 20, 30}));
  EXPECT_FALSE(repeats(looping("x == 1 && y >= 0 && y - x <= 3; ; x = 0"), {10, 20, 30}));
  EXPECT_FALSE(repeats(looping("x == 1 && y >= 1; ; x = 0"), {10, 20}));
  EXPECT_TRUE(repeats(looping("x == 1 && y >= 1; ; x = 0"), {10, 20, 30}));
  // The steps come ever closer, and so never take y to 1.
  EXPECT_TRUE(repeats(looping("x > 0 && y < 1; ; x = 0"), {1, 2}));
}

TEST(LoopsOfAutomata, ThatBreakAFormulaMustTakeTime) {
  read::QueriedNetwork network = looping("x >= 0; ; x = 0");
  const automata::LinearFormula false_one = network.read_ltl("F !P.a");
  const automata::LinearFormula true_one = network.read_ltl("G P.a");
  EXPECT_TRUE(repeats(network, {10, 20}, &false_one));
  EXPECT_FALSE(repeats(network, {1, 2}, &false_one));
  EXPECT_FALSE(repeats(network, {10, 20}, &true_one));
}

constexpr std::string_view kCounter = R"(clock x; int[0,3] n;
process P() { state a {x <= 4}, b {x < 7}; init a; trans a -> b { guard x > 2 && n < 3; assign n++; }, b -> a { assign x = 0; }; }
system P;)";

TEST(BoundsOfAutomata, HoldInAFixedPointOnlyIfTheyAreTrue) {
  auto network = read::QueriedNetwork::of_uppaal(kCounter, {}, read::UppaalFormat::xta);
  Control control({.threads = 1});
  const auto lacks = [&](const std::string& condition, std::optional<automata::checker::QuantityBound> bound = {}) {
    const automata::Condition sought = network.read_query("E<> " + condition).condition;
    const automata::Interest interest{.clocks = {{0, {10, 10}}}};
    const automata::StaticLimits limits(*network.system, interest);
    const auto whole = find_fixed_point(automata::Tables(*network.system, limits, kUsualBudget), control);
    return automata::checker::lacks(*network.system, whole, sought, bound, control);
  };
  for (const char* absent :
       {"P.b && x <= 2", "x >= 7 || P.a && x > 4", "P.b && !(x > 2 && x != 8)", "n == 0 && x == 5"})
    EXPECT_TRUE(lacks(absent)) << absent;
  for (const char* present :
       {"P.b && x <= 3", "x >= 7 || P.a && x >= 4", "P.b && !(x > 2 && x != 6)", "n == 1 && x == 5"})
    EXPECT_FALSE(lacks(present)) << present;
  using automata::checker::at_most;
  using automata::checker::below;
  EXPECT_TRUE(lacks("P.b", {{{0, true, below(7)}}}));
  EXPECT_FALSE(lacks("P.b", {{{0, true, at_most(6)}}}));
  EXPECT_TRUE(lacks("P.b", {{{0, false, below(-2)}}}));
  EXPECT_FALSE(lacks("P.b", {{{0, false, at_most(-3)}}}));
}

TEST(BoundsOfAutomata, AreVerifiedFromBothSides) {
  run::Request request{.format = "xta"};
  request.resources.verifies = true;
  for (const char* query : {"sup{P.b}: x, n", "inf{P.b}: x, n", "sup{n > 3}: x", "A[] P.b imply x > 2", "E<> x > 7"})
    EXPECT_TRUE(answer_to_query(kCounter, query, request).is_verified) << query;
  for (const char* query : {"bounds: n", "P.b --> P.a"})
    EXPECT_FALSE(answer_to_query(kCounter, query, request).is_verified) << query;
}

}  // namespace
}  // namespace taut::test
