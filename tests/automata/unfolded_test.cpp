// Deadlocks and temporal properties by the unfolding, beside zones.
#include "automata/networks.h"
#include "support/sanitized.h"
#include "support/uppaal.h"

namespace taut::test {
namespace {

const std::string& method_of(const write::Answer& answer) { return answer.evidence.back().message; }

// Three or four processes that mostly go round and round, since most locations have a bound and a way out in time.
class RandomRounds {
 public:
  explicit RandomRounds(std::uint64_t seed) : random_(seed), processes_(seed % 4 == 0 ? 4 : 3) {
    for (int process = 0; process < processes_; ++process) add_process(process);
    text += "sync:P0@a:P1@a\nsync:P1@b:P2@b\n";
  }

  std::string condition() {
    if (random_.percent(30))
      return fmt::format("({} {} {})", condition(), random_.percent(50) ? "&&" : "||", condition());
    if (random_.percent(15)) return fmt::format("(n0 == n{})", 1 + random_.below(2));
    return fmt::format("{}P{}.l{}", random_.percent(40) ? "!" : "", random_.below(processes_), random_.below(3));
  }
  std::string formula(int depth) {
    constexpr std::array kShapes{"G {0}",       "F {0}",        "G F {0}",          "!{0}",
                                 "({0} U {1})", "({0} || {1})", "G ({0} -> F {1})", "X {0}"};
    if (depth == 0) return condition();
    const char* const shape = kShapes.at(random_.below(kShapes.size()));
    const std::string first = formula(depth - 1);
    return fmt::format(fmt::runtime(shape), first, formula(0));
  }

  std::string text = "system:s\nevent:t\nevent:a\nevent:b\n";

 private:
  void add_process(int process) {
    text += fmt::format("process:P{0}\nclock:1:x{0}\nint:1:0:1:0:n{0}\n", process);
    for (int index = 0; index < 3; ++index) {
      text += fmt::format("location:P{}:l{}{{{}", process, index, index == 0 ? "initial::" : "");
      if (random_.percent(88)) text += fmt::format("invariant:x{}<={}", process, 2 + random_.below(2));
      text += "}\n";
    }
    for (int index = 0; index < 3; ++index) add_edge(process, index, random_.percent(80) ? (index + 1) % 3 : 2, 't');
    for (const char event : std::string_view(std::array{"a", "ab", "b", "t"}.at(process)))
      add_edge(process, random_.below(3), random_.below(3), event);
  }
  void add_edge(int process, std::uint64_t from, std::uint64_t to, char event) {
    text += fmt::format("edge:P{}:l{}:l{}:{}{{", process, from, to, event);
    if (random_.percent(75))
      text += fmt::format("provided:x{}{}:", process,
                          std::array{">=1", ">=2", "==2", ">1", "<=1", ">0"}.at(random_.below(event == 't' ? 4 : 6)));
    if (random_.percent(85)) text += fmt::format("do:x{}={}:", process, random_.percent(95) ? 0 : 1);
    if (random_.percent(10)) text += fmt::format("do:n{0}=1-n{0}:", process);
    text += "}\n";
  }

  Random random_;
  int processes_;
};

TEST(Unfolded, TemporalPropertiesAgreeWithZones) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < slow_seeds(60) && !HasFailure(); ++seed) {
    RandomRounds random(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, random.text));
    run::Request request = on_threads(seed % 3 == 0 ? 3 : 1);
    request.method = "unfolding";
    request.resources.verifies = true;
    const std::string premise = random.condition();
    for (const std::string& property :
         {"ltl " + random.formula(1), "ltl " + random.formula(2), "query A<> " + random.condition(),
          "query E[] " + random.condition(), fmt::format("query {} --> {}", premise, random.condition())}) {
      const write::Answer answer = answer_to(random.text, property, request);
      ASSERT_EQ(answer.verdict, answer_to(random.text, property).verdict) << property << ' ' << answer.reason;
      ++seen[method_of(answer)];
      if (answer.verdict == Verdict::unknown) continue;
      const bool has_run = answer.evidence.size() > 1;
      EXPECT_EQ(answer.is_verified, has_run) << property;
      const bool loops = answer.evidence.front().message.find("repeat") != std::string::npos;
      const char* const end = loops ? " loops" : " rests";
      ++seen[property.substr(0, property.find(' ')) + (has_run ? end : " none")];
    }
  }
  EXPECT_GT(seen["by the unfolding"], 10 * seen["by zones"]) << testing::PrintToString(seen);
  if (kIsSanitized) return;  // Its few seeds do not meet every kind.
  for (const char* kind : {"ltl none", "ltl loops", "ltl rests", "query none", "query loops", "query rests"})
    EXPECT_GT(seen[kind], 0) << kind;
}

TEST(Unfolded, DeadlocksAndTimeLocksAgreeWithZones) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < seeds(150); ++seed) {
    // With an edge that is always possible, there is more to find than a plain deadlock.
    const std::string text = random_automata(seed, {.is_strict = true}) +
                             "edge:P0:l0:l0:t{do:y0=0;z0=0}\nedge:P0:l1:l0:t{do:y0=0;z0=0}\nedge:P0:l2:l2:t\n";
    const write::Report report = ask(text, {.properties = {"deadlock-free"}, .method = "unfolding"});
    ASSERT_EQ(report.answer.verdict, ask(text, {.properties = {"deadlock-free"}}).answer.verdict) << text;
    if (!report.refusal && method_of(report.properties.at(0).answer) == "by the unfolding")
      ++seen[report.answer.verdict == Verdict::holds ? "holds" : "fails"];
  }
  EXPECT_GT(std::min(seen["holds"], seen["fails"]), 5);
}

// In local time, B can move before A although that is earlier in every run.
TEST(Unfolded, EventsThatAFormulaSeesKeepTheirOrder) {
  const std::string model = uppaal("", {{"A", {"a: x <= 1", "b", "a > b"}, "", "clock x;"},
                                        {"B", {"a: x <= 3", "b", "a > b: x >= 2"}, "", "clock x;"}});
  for (const char* property : {"ltl !B.b U A.b && !B.b", "ltl X A.b", "query A<> A.b && B.a"}) {
    const write::Answer answer = answer_to(model, property, by_method("unfolding"));
    EXPECT_EQ(answer.verdict, Verdict::holds) << property;
    EXPECT_EQ(method_of(answer), "by the unfolding");
  }
}

// P's loop passes x6 down to x1, which must be 0. So with P's first step before Q's, the fifth round is not possible.
TEST(Unfolded, TheStemHasAnOrderAfterWhichTheLoopNeverEnds) {
  const std::string text =
      "system:s\nevent:first\nevent:go\nevent:round\nclock:1:y\n"
      "clock:1:x1\nclock:1:x2\nclock:1:x3\nclock:1:x4\nclock:1:x5\nclock:1:x6\n"
      "process:P\nlocation:P:a{initial::invariant:x6<=5}\nlocation:P:b{invariant:x6<=5}\n"
      "location:P:c{invariant:x1<=0}\nlocation:P:d\nedge:P:a:b:first{do:x6=0}\n"
      "edge:P:b:c:go{do:x1=0;x2=0;x3=0;x4=0;x5=0}\nedge:P:c:c:round{do:x1=x2;x2=x3;x3=x4;x4=x5;x5=x6}\nedge:P:c:d:"
      "first\n"
      "process:Q\nlocation:Q:a{initial::invariant:y<=1}\nlocation:Q:b{invariant:y<=5}\nlocation:Q:c\n"
      "edge:Q:a:b:first{provided:y==1}\nedge:Q:b:c:go{provided:y>=2}\nsync:P@go:Q@go\n";
  const write::Answer answer = answer_to(text, "query E[] !P.d", by_method("unfolding"));
  ASSERT_EQ(answer.verdict, Verdict::holds) << answer.reason;
  EXPECT_THAT(answer.evidence.at(0).schedule.at(0).name, HasSubstr("Q a"));
}

// Zones tell all orders of the others' clocks apart. And in local time, the others could go round for ever while P(0)
// waits.
TEST(Unfolded, ConcurrentProcessesTakeFarFewerStatesThanZones) {
  const std::string model = uppaal("", {{"P",
                                         {"a: x <= 9", "b: x <= 7", "a > b: x >= 1; ; x = 0", "b > a: x >= 1; ; x = 0"},
                                         "const int[0,3] i",
                                         "clock x;"}});
  const auto states = [&](const char* property, const char* method) {
    const write::Report report = ask(model, {.properties = {property}, .method = method});
    EXPECT_EQ(report.answer.verdict, Verdict::holds) << property;
    return report.statistics.states;
  };
  for (const char* property : {"ltl G F P(0).b", "query P(0).a --> P(0).b"})
    EXPECT_LT(3 * states(property, "unfolding"), states(property, "zones")) << property;
}

TEST(Unfolded, WhatItDoesNotDecideNamesItsMethod) {
  const std::string model = uppaal("clock x;", {{"P", {"a", "b", "a > b"}}});
  for (const char* property : {"query A<> x > 1", "query deadlock --> P.b", "query E<> x > 1", "query sup: P.b"})
    EXPECT_EQ(method_of(answer_to(model, property, by_method("unfolding"))), "by zones") << property;
}

}  // namespace
}  // namespace taut::test
