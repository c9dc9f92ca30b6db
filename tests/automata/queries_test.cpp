// What channels, priorities and queries mean, on networks whose answers can be worked out by hand.
#include "automata/networks.h"
#include "automata/timed_run.h"
#include "read/uppaal.h"
#include "support/uppaal.h"

namespace taut::test {
namespace {

TEST(Channels, TheSenderUpdatesFirstAndListenersInTheOrderOfTheSystem) {
  const auto listener = [](const char* name, int digit) {
    return Automaton{name, {"a", "b", fmt::format("a > b: n == 0; c?; n = 10 * n + {}", digit)}};
  };
  const std::vector automata{listener("A", 2), listener("B", 3), Automaton{"S", {"a", "b", "a > b: ; c!; n = 1"}}};
  expect_verdicts(uppaal("int n; broadcast chan c;", automata, "system B, S, A;"), {"A[] S.b imply n == 132"});
  expect_verdicts(uppaal("int n; chan c;", automata), {"E<> n == 12", "E<> n == 13"}, {"E<> A.b && B.b", "E<> n == 1"});
}

TEST(Channels, AListenerStaysOutExactlyWhereItsGuardIsFalse) {
  const std::string model = uppaal("broadcast chan c; clock x, y;", {{"S", {"a", "b urgent", "a > b: ; c!"}},
                                                                     {"R", {"a", "b", "a > b: x >= 2 && x < 4; c?"}}});
  expect_verdicts(model, {"E<> S.b && R.a && x == 4", "E<> S.b && R.a && x < 2"},
                  {"E<> S.b && R.a && x >= 2 && x < 4", "E<> R.b && x >= 4"});
}

TEST(Channels, SixtyListenersThatTestClocksAreNoSixtyChoices) {
  const std::string model =
      uppaal("broadcast chan c; clock x;",
             {{"S", {"a", "b", "a > b: ; c!"}}, {"R", {"a", "b", "a > b: x > i; c?"}, "const int[1,60] i"}});
  EXPECT_EQ(ask(model, {.action = "explore"}).counts.at("states"), "62");
}

TEST(Channels, AnUrgentOneStopsTimeOnlyWhileBothSidesAreReady) {
  const std::string model =
      uppaal("urgent chan c; clock x; bool ready;", {{"S", {"a", "b", "a > b: ; c!"}},
                                                     {"R", {"a", "b", "a > b: ready; c?"}},
                                                     {"T", {"a: x <= 3", "b", "a > b: x == 3; ; ready = true"}}});
  expect_verdicts(model, {"E<> S.a && x == 3", "A<> R.b"}, {"E<> S.a && x > 3"});
}

TEST(Channels, APriorityBlocksOnlyWhereItsStepIsPossible) {
  const std::vector<Automaton> automata{{"L", {"a", "b urgent", "a > b: ; low!"}},
                                        {"H", {"a", "b: x <= 4", "a > b: x >= 2; high!"}}};
  for (const auto& [order, system] : {std::pair("chan priority low < high;", "system L, H;"),
                                      {"", "system L < H;"},
                                      {"chan priority default < high;", "system H < L;"}}) {
    expect_verdicts(uppaal(std::string("broadcast chan low, high; clock x;") + order, automata, system),
                    {"E<> L.b && H.a && x < 2", "E<> L.b && H.a && x > 4"}, {"E<> L.b && H.a && x >= 2 && x <= 4"});
  }
}

// A network of the kind for which extrapolation alone finds a run that is none.
TEST(Queries, DifferencesOfClocksSurviveExtrapolation) {
  const std::string model = uppaal(
      "clock a, b, c, d;",
      {{"P",
        {"s0", "s1", "s2", "s3", "s4", "s5", "s6", "bad", "s0 > s1: c <= 3; ; a = 0, c = 0", "s1 > s2: b == 3; ; b = 0",
         "s2 > s3: a == 2; ; a = 0", "s3 > s2: b == 2; ; b = 0", "s2 > s4: a == 2; ; a = 0", "s4 > s5: b == 2; ; b = 0",
         "s5 > s6: a == 3; ; a = 0", "s6 > bad: b - a > 2 && d - c < 2"}}});
  expect_verdicts(model, {"E<> P.s6 && b > a + 2", "E<> P.s6 && d - c < 2"}, {"E<> P.bad"});
}

TEST(Queries, ABoundThatGrowsIsFollowed) {
  const std::string model = uppaal("clock x, all; int wait = 1;",
                                   {{"P",
                                     {"a: x <= wait", "b", "a > a: x == wait && wait < 5000; ; x = 0, wait *= 2",
                                      "a > b: x == wait && wait > 5000"}}});
  expect_verdicts(model, {"A[] P.b imply all >= 16383", "E<> P.b && all == 16383"});
}

TEST(Queries, ADifferenceIsComparedWithManyValuesOfAVariable) {
  const std::string model =
      uppaal("clock x, y; int n;",
             {{"P", {"a: y <= 3", "b", "a > a: y >= 2 && n < 40; ; y = 0, n++", "a > b: x - y == 100 - n"}}});
  expect_verdicts(model, {"E<> P.b && n == 25", "E<> P.b && n == 33"}, {"E<> P.b && (n < 25 || n > 33)"});
}

std::string figures_of(const std::string& model, const std::string& query) {
  Strings words;
  for (const write::Finding& finding : answer_to_query(model, query).evidence) words.push_back(finding.message);
  return fmt::to_string(fmt::join(words, "; "));
}

TEST(Queries, ExtremesAreExactFarBeyondTheConstants) {
  const std::string model =
      uppaal("clock x, all; int n;", {{"P",
                                       {"a: x < 3", "b urgent", "c: x <= 1", "a > a: x > 1 && n < 200; ; x = 0, n++",
                                        "a > b: n == 200 && x == 0", "b > c", "c > c: x == 1; ; x = 0"}}});
  EXPECT_EQ(figures_of(model, "sup{P.b}: all, n - 1"),
            "all stays below 600, and comes as near as one likes; n - 1 is at most 199");
  EXPECT_EQ(figures_of(model, "inf{P.b}: all, x"),
            "all stays above 200, and comes as near as one likes; x is at least 0");
  EXPECT_EQ(figures_of(model, "sup: all, x"),
            "all has no upper bound; x stays below 3, and comes as near as one likes");
  EXPECT_EQ(figures_of(model, "bounds{n < 2 && x == 0}: all, n"),
            "all takes the values [0,0]+(1,3); n takes the values [0,0]+[1,1]");
  EXPECT_EQ(answer_to_query(model, "bounds: all").cause, "unsupported");
  EXPECT_EQ(answer_to_query(model, "sup{n > 200}: x").verdict, Verdict::fails);
}

TEST(Queries, EachEndOfAMaximalRunHasItsWords) {
  const auto words = [](const char* stay, const char* edge) {
    const std::string model = uppaal("clock x;", {{"P", {"a: x <= 2", stay, "c", "a > b: x >= 1", edge}}});
    const write::Finding run = answer_to_query(model, "P.a --> P.c").evidence.at(0);
    EXPECT_EQ(run.schedule.at(0).name, "the premise holds");
    return run.message;
  };
  EXPECT_THAT(words("b", "b > c"), HasSubstr("it waits for ever"));
  EXPECT_THAT(words("b: x <= 3", "b > c: x > 3"), HasSubstr("it ends in a deadlock"));
  EXPECT_THAT(words("b: x <= 3", "b > b"), HasSubstr("its last step repeats for ever"));
}

// Each wait of this loop is split into pieces, of which only one has its start.
TEST(Queries, ALoopWithinAConditionOnClocksIsVerified) {
  const std::string model = uppaal(
      "clock x, y; int[0,2] n; chan go;",
      {{"P", {"a", "b", "c", "a > c: ; go!; n = (n + 1) % 3", "c > a: ; ; y = 0", "a > b: x > 0"}},
       {"Q",
        {"a", "b", "c", "b > c: x > n; go?; x = 0, n = (n + 1) % 3", "c > b: ; ; y = 0, n = (n + 1) % 3", "a > c"}}});
  run::Request request;
  request.resources.verifies = true;
  const write::Answer answer = answer_to_query(model, "E[] y < 1", request);
  EXPECT_EQ(answer.verdict, Verdict::holds) << answer.reason;
  EXPECT_TRUE(answer.is_verified);
}

std::string lock_in(const Strings& parts) {
  const write::Answer answer = answer_to(uppaal("clock x, y;", {{"P", parts}}), "deadlock-free");
  return answer.verdict == Verdict::holds ? "none" : answer.evidence.at(0).message;
}

TEST(DeadlockFree, TimeLocksOfBothKindsAreFound) {
  EXPECT_THAT(lock_in({"a", "a > a: x < 5; ; x = 0"}), HasSubstr("deadlock: no step is possible, however long"));
  EXPECT_THAT(lock_in({"a: x <= 2", "a > a: x > 2"}), HasSubstr("time-lock: no step is possible"));
  EXPECT_THAT(lock_in({"a: x <= 2", "a > a"}), HasSubstr("time-lock: steps are possible"));
  EXPECT_THAT(lock_in({"a: x < 2 && y < 1", "a > a: y > 0; ; y = 0"}), HasSubstr("time-lock: steps are possible"));
  // It can loop in no time, but need not.
  EXPECT_EQ(lock_in({"a: x <= 2", "a > a", "a > a: x == 2; ; x = 0"}), "none");
  // No wait lasts a whole unit, and the clocks are never 0 together again.
  EXPECT_EQ(lock_in({"a: x < 1 && y < 1", "b: x < 1 && y < 1", "a > b: y > 0; ; x = 0", "b > a: x > 0; ; y = 0"}),
            "none");
}

TEST(Ltl, OnlyRunsInWhichTimeDivergesCount) {
  const std::string model = uppaal("clock x;", {{"P", {"a: x <= 2", "b", "c", "a > a", "a > b: x == 2", "b > c"}}});
  EXPECT_EQ(answer_to_query(model, "A<> P.b").verdict, Verdict::fails);
  for (const auto& [formula, verdict] : {std::pair("F P.b", Verdict::holds),
                                         {"P.a U P.b", Verdict::holds},
                                         {"F P.c", Verdict::fails},
                                         {"X P.b", Verdict::fails},
                                         {"[] (P.b -> X !P.a)", Verdict::holds}})
    EXPECT_EQ(verdict_on(model, std::string("ltl ") + formula), verdict) << formula;
  const write::Answer locked = answer_to(uppaal("clock x;", {{"P", {"a: x <= 2", "b", "a > a"}}}), "ltl F P.b");
  EXPECT_THAT(locked.reason, HasSubstr("time cannot go on for ever"));
  EXPECT_THAT(write::to_diagnostics(ask(model, {.properties = {"ltl F x > 1"}})),
              HasSubstr("at column 3: LTL speaks of locations"));
}

TEST(Queries, TCheckersNetworksTakeThemWithLabels) {
  expect_verdicts(
      fischer(3, 3),
      {"A[] in1 + in2 + in3 <= 1", "P1.b --> P1.c", "A[] P1.d imply x1 >= 3 && id == 1", "A[] not deadlock"},
      {"A<> in1"});
  EXPECT_EQ(verdict_on(fischer(3, 3), "ltl G (in1 -> !in2)"), Verdict::holds);
  EXPECT_EQ(verdict_on(fischer(3, 3), "deadlock-free"), Verdict::holds);
}

// These searches are long enough for other threads to join them.
TEST(Queries, ThreadsGiveTheSameAnswers) {
  const std::string counters = uppaal("", {{"P",
                                            {"a: x <= 2", "b", "a > a: n < 3 && x >= 1; ; n++, x = 0", "a > b: n == 3"},
                                            "const int[0,3] i",
                                            "clock x; int n;"}});
  for (const unsigned threads : {1, 2, 5}) {
    for (const auto& [query, verdict] : {std::pair("A<> forall (i : int[0,3]) P(i).b", Verdict::holds),
                                         {"P(0).n == 1 --> P(1).b", Verdict::holds},
                                         {"E[] !(P(0).b && P(1).n == 2)", Verdict::holds}})
      EXPECT_EQ(answer_to_query(counters, query, on_threads(threads)).verdict, verdict) << query;
  }
}

// The search alone would need more memory than any machine has, for the orders in which sixty processes can move.
TEST(Queries, WalksFindStatesThatLieDeepInALargeSpace) {
  const std::string row =
      uppaal("int[0,60] n;", {{"P", {"a", "b", "c", "a > b", "b > a", "b > c: ; ; n++"}, "const int[1,60] i"}});
  for (const unsigned threads : {1, 3}) {
    run::Request request = on_threads(threads);
    request.resources.verifies = true;
    request.resources.memory_limit = std::uint64_t{4} << 30;  // so that a miss fails the test, and not the machine
    for (const auto& [text, property, verdict] :
         {std::tuple(row, "query E<> P(1).a && forall (i : int[2,60]) P(i).c", Verdict::holds),
          {row, "query A[] n < 60", Verdict::fails},
          {row, "query A[] not deadlock", Verdict::fails},
          {fischer(30, 2), "never in7,in23", Verdict::fails}}) {
      const write::Answer answer = answer_to(text, property, request);
      EXPECT_EQ(answer.verdict, verdict) << property << ' ' << answer.reason;
      EXPECT_TRUE(answer.is_verified) << property;
    }
  }
}

TEST(Queries, OnlyTheClocksThatMatterInAStateCountTowardsAZone) {
  const auto answer_with = [](const std::string& first) {
    return answer_to(
        uppaal("", {{"P", {first, "b: x <= 5", "a > b: i == 7; ; x = 0"}, "const int[1,3000] i", "clock x;"}}),
        "query E<> P(7).b");
  };
  EXPECT_EQ(answer_with("a").verdict, Verdict::holds);
  EXPECT_THAT(answer_with("a: x <= 5").reason, HasSubstr("clocks matter in one state"));
}

TEST(Queries, TheCheckerRejectsARunThatDoesNotShowItsClaim) {
  read::QueriedNetwork network =
      read::QueriedNetwork::of_uppaal(uppaal("clock x;", {{"P", {"a: x <= 5", "b", "a > b: x <= 3"}}}), {});
  const auto condition = [&](const std::string& text) { return network.read_query("E<> " + text).condition; };
  const auto accepts = [&](Int128 date, const automata::RunClaim& claim) {
    return is_run_to(*network.system, {{{0}, {{}}}, {date}}, claim, Control());
  };
  const automata::Condition dead = condition("deadlock");
  const automata::Condition gap = condition("x <= 1 || x >= 2");
  EXPECT_TRUE(accepts(4, {.at_end = &dead, .is_final = true}));
  EXPECT_FALSE(accepts(3, {.at_end = &dead}));
  EXPECT_FALSE(accepts(3, {.is_final = true}));
  EXPECT_FALSE(accepts(6, {}));
  EXPECT_TRUE(accepts(1, {.kept = &gap}));
  EXPECT_FALSE(accepts(2, {.kept = &gap}));
  EXPECT_FALSE(accepts(2, {.premise = &dead}));
  EXPECT_FALSE(accepts(2, {.loop = 1}));
}

TEST(Queries, BoundsListTheValuesBelowThoseWithoutAnEnd) {
  const std::string model =
      uppaal("clock x;", {{"P", {"a: x <= 20", "b: x <= 3", "c", "a > b: x >= 1 && x <= 2", "a > c: x > 17"}}});
  EXPECT_THAT(answer_to_query(model, "bounds{!P.a}: x").evidence.at(0).message, HasSubstr("[1,3]+(17,inf)"));
}

}  // namespace
}  // namespace taut::test
