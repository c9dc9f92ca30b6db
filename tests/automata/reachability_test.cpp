#include <fmt/format.h>

#include <set>

#include "automata/networks.h"
#include "automata/reachability.h"
#include "automata/timed_run.h"
#include "read/tck.h"
#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

// The twin. With closed bounds only, whole delays reach every vector of locations that any delays do.
std::set<std::string> vectors_by_whole_delays(const std::string& text) {
  const automata::System system = read::read_tck(text);
  const automata::StaticLimits limits(system);
  const automata::Tables tables(system, limits, kUsualBudget);
  automata::Stepper stepper(tables);
  using State = std::pair<automata::Values, std::vector<std::int64_t>>;
  const auto meets = [](const std::vector<automata::ClockBound>& bounds, const State& state) {
    return std::ranges::all_of(bounds, [&](auto bound) {
      return state.second[bound.clock] * (bound.is_upper ? 1 : -1) <= bound.bound.value();
    });
  };
  std::set<State> seen;
  std::vector<State> todo;
  const auto enter = [&](State state) {
    for (std::int64_t& clock : state.second) clock = std::min<std::int64_t>(clock, kLargestConstant + 1);
    if (stepper.enter(state.first, tables.members) && meets(stepper.invariant, state) && seen.insert(state).second)
      todo.push_back(state);
  };
  for (const automata::Values& values : tables.initial_states()) enter({values, std::vector<std::int64_t>(9)});
  std::set<std::string> vectors;
  while (!todo.empty()) {
    const State state = todo.back();
    todo.pop_back();
    vectors.insert(fmt::format("l0{},l1{},l2{}", state.first[0], state.first[1], state.first[2]));
    State later = state;
    for (std::int64_t& clock : later.second) ++clock;
    if (stepper.enter(state.first, tables.members) && stepper.time_passes) enter(later);
    stepper.for_each_enabled(state.first, [&](const automata::Transition& transition) {
      if (!meets(stepper.guard, state)) return;
      stepper.fire(state.first, transition);
      State next{stepper.next, state.second};
      for (const auto& [clock, source, offset] : stepper.resets)
        next.second[clock] = offset + (source == automata::Reset::kFromZero ? 0 : state.second[source]);
      enter(next);
    });
  }
  return vectors;
}

std::set<std::string> vectors_by(const std::string& method, const std::string& text, unsigned threads = 1) {
  run::Request request = on_threads(threads);
  request.method = method;
  request.resources.verifies = true;
  for (int code = 0; code < 27; ++code)
    request.properties.push_back(fmt::format("never l0{},l1{},l2{}", code / 9, code / 3 % 3, code % 3));
  const write::Report report = ask(text, request);
  EXPECT_EQ(report.properties.size(), 27) << write::to_diagnostics(report);
  std::set<std::string> vectors;
  for (const auto& [name, answer] : report.properties) {
    EXPECT_EQ(answer.reason, "");
    EXPECT_TRUE(answer.is_verified) << name;
    if (answer.verdict == Verdict::fails) vectors.insert(name.substr(6));
  }
  return vectors;
}

TEST(Automata, ZonesInEachWidthOfLaneAgreeWithWholeDelays) {
  std::set<std::size_t> sizes;
  for (std::uint64_t seed = 0; seed < seeds(90); ++seed) {
    SCOPED_TRACE(seed);
    const std::set<std::string> expected = vectors_by_whole_delays(random_automata(seed, {.is_shared = seed % 2 == 0}));
    const int scale = std::array{1, 10'000, 500'000'000}[seed % 3];
    ASSERT_EQ(vectors_by("zones", random_automata(seed, {false, seed % 2 == 0, scale}), seed % 5 == 0 ? 4 : 1),
              expected);
    sizes.insert(expected.size());
  }
  EXPECT_GT(sizes.size(), 10);
}

TEST(Automata, TheUnfoldingAgreesWithZones) {
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    const std::string text = random_automata(seed, {.is_strict = true});
    ASSERT_EQ(vectors_by("unfolding", text, seed % 5 == 0 ? 4 : 1), vectors_by("zones", text))
        << "seed " << seed << '\n'
        << text;
  }
}

// The levels of its search are wide enough to be shared, and several zones meet at one state.
TEST(Automata, ThreadsReachTheSameStates) {
  for (const int wait : {2, 3}) {
    const std::string text = fischer(5, wait);
    const auto counts = ask(text, {.action = "explore", .resources = {.threads = 1}}).counts;
    ASSERT_THAT(counts, Not(IsEmpty()));
    for (const unsigned threads : {2, 16}) {
      EXPECT_EQ(ask(text, {.action = "explore", .resources = {.threads = threads}}).counts, counts);
      EXPECT_EQ(answer_to(text, "never in1,in5", on_threads(threads)).verdict,
                wait == 3 ? Verdict::holds : Verdict::fails);
    }
  }
}

// Neighbours in a ring meet, and then each pauses.
std::string ring(int processes) {
  std::string text = "system:s\nevent:left\nevent:right\nevent:rest\n";
  for (int id = 0; id < processes; ++id) {
    text += fmt::format(
        "process:P{0}\nclock:1:x{0}\nlocation:P{0}:free{{initial:}}\nlocation:P{0}:busy{{invariant:x{0}<=3}}\n"
        "edge:P{0}:free:busy:left{{do:x{0}=0}}\nedge:P{0}:free:busy:right{{do:x{0}=0}}\n"
        "edge:P{0}:busy:free:rest{{provided:x{0}>=2}}\n",
        id);
  }
  for (int id = 0; id < processes; ++id) text += fmt::format("sync:P{}@right:P{}@left\n", id, (id + 1) % processes);
  return text;
}

TEST(Automata, ThreadsUnfoldTheSamePrefix) {
  const auto unfolded = [](unsigned threads) {
    return write::to_text(ask(ring(6), {.action = "unfold", .resources = {.threads = threads}}), {.whole = true});
  };
  const std::string alone = unfolded(1);
  EXPECT_GT(std::ranges::count(alone, '\n'), 300);
  EXPECT_EQ(unfolded(2), alone);
  EXPECT_EQ(unfolded(16), alone);
}

std::string one_edge(std::string_view attributes) {
  return fmt::format(
      "system:s\nevent:e\nclock:1:x\nint:3:0:9:1:a\nprocess:P\nlocation:P:l{{initial:}}\n"
      "location:P:m{{labels:there : invariant: a[0]==7}}\nedge:P:l:m:e{{{}}}\n",
      attributes);
}

TEST(Automata, StatementsRunInOrder) {
  EXPECT_EQ(
      verdict_on(one_edge("do: local i = 1; while i < 3 do a[0] = a[0] + (if i == 1 then 2 else 4); i = i + 1 end"),
                 "never there"),
      Verdict::fails);
  EXPECT_EQ(verdict_on(one_edge("do: if !(a[1] == 1) then a[0] = 7 else nop end"), "never there"), Verdict::holds);
  EXPECT_EQ(answer_to(one_edge("provided: 1 < x < 2 : provided: -a[2] * 3 % 2 == -1 : do: a[0] = 7;"), "never there")
                .evidence.at(0)
                .schedule.at(0)
                .time,
            "1.1");
}

TEST(Automata, AReachableErrorIsRefusedAndHasARun) {
  EXPECT_THAT(write::to_diagnostics(ask(one_edge("do:a[1]=10"), {.properties = {"never there"}})),
              HasSubstr("8:17: error: in a reachable step, this stores 10 in a"));
  EXPECT_THAT(answer_to(one_edge("do:a[a[0]+2]=1"), "error-free").evidence.at(0).places.at(0).text,
              HasSubstr("subscript 3"));
  EXPECT_EQ(verdict_on(one_edge("provided:x<0 : do:a[1]=10"), "error-free"), Verdict::holds);
  EXPECT_THAT(refusal_of(one_edge("provided:x-x<1")), HasSubstr("difference of clocks"));
  EXPECT_THAT(refusal_of(one_edge("do:if x<1 then nop end")), HasSubstr("a clock cannot stand here"));
  EXPECT_THAT(write::to_diagnostics(ask(one_edge(""), {.properties = {"never here"}})),
              HasSubstr("no location has the label here"));
}

TEST(Automata, TheCheckerRejectsAWrongRun) {
  const automata::System system = read::read_tck(one_edge("provided:x>1 : do:a[0]=7"));
  const auto run_at = [](Int128 date) { return automata::TimedRun{{{0, 1, 1, 1}, {{0}}}, {date}}; };
  EXPECT_TRUE(is_run_to(system, run_at(2), {.labels = {"there"}}, Control()));
  EXPECT_FALSE(is_run_to(system, run_at(1), {.labels = {"there"}}, Control()));
  EXPECT_FALSE(is_run_to(system, run_at(2), {.labels = {"elsewhere"}}, Control()));
}

TEST(Automata, ARunBecomesAChartAndAPicture) {
  const Sandbox sandbox;
  const Finished finished =
      sandbox.run("taut check --never gone,answering --chart run.mpr $SOURCE/data/automata/handshake.tck");
  EXPECT_THAT(finished.out, AllOf(HasSubstr("at 5  give_up: Client waiting → gone"), HasSubstr("by zones")));
  EXPECT_THAT(sandbox.run("taut check run.mpr").out,
              AllOf(HasSubstr("run.mpr: holds"), HasSubstr("at 5  Client: action give_up")));
  EXPECT_THAT(sandbox.run("taut draw --never gone $SOURCE/data/automata/handshake.tck").out, HasSubstr(">@[5]<"));
}

// The goal and the endless loop are equally far, at the two ends of a wave that is wide enough to be shared.
TEST(Automata, ThreadsDoNotDecideBetweenTheGoalAndAnEndlessLoop) {
  constexpr int kBranches = 300;
  for (const bool is_goal_first : {true, false}) {
    std::string text = "system:s\nevent:e\nprocess:P\nlocation:P:start{initial:}\nlocation:P:last{labels:goal}\n";
    for (int branch = 0; branch < kBranches; ++branch)
      text += fmt::format("location:P:b{0}\nedge:P:start:b{0}:e\n", branch);
    text += fmt::format("edge:P:b{}:last:e\nedge:P:b{}:last:e{{do:while 1==1 do nop end}}\n",
                        is_goal_first ? 0 : kBranches - 1, is_goal_first ? kBranches - 1 : 0);
    for (const unsigned threads : {1, 2, 8}) {
      run::Request request = on_threads(threads);
      request.method = "zones";
      EXPECT_EQ(answer_to(text, "never goal", request).verdict, is_goal_first ? Verdict::fails : Verdict::unknown);
    }
  }
}

TEST(Automata, ALargerBudgetLetsAWhileGoOn) {
  const std::string text = one_edge("do: local i = 0; while i < 1500 do i = i + 1 end; a[0] = 7");
  for (const unsigned threads : {1, 4}) {
    const Resources little{.threads = threads, .budget = 1000 * cost::kWhileRound};
    const write::Answer answer = answer_to(text, "never there", {.resources = little});
    EXPECT_EQ(answer.cause, "work-limit");
    EXPECT_THAT(answer.reason, HasSubstr("line 8: this loop or function has not ended after 1000 rounds"));
    const Resources more{.threads = threads, .budget = 2 * little.budget};
    EXPECT_EQ(answer_to(text, "never there", {.resources = more}).verdict, Verdict::fails);
  }
}

TEST(Automata, TheEvidenceIsNumbers) {
  const automata::System system = read::read_tck(
      "system:s\nevent:e\nclock:1:x\nint:1:0:1:0:m\nint:1:0:9:0:n\nprocess:P\nlocation:P:a{initial:}\nlocation:P:b\n"
      "edge:P:b:b:e{do:n=12}\nedge:P:a:b:e{provided:x>=3}\n");
  Control control({.threads = 1});
  const evidence::AutomataAnswer answer = automata::check_error_free(system, control);
  const auto& [steps, fault] = std::get<evidence::RunToFault>(answer.evidence.at(0));
  ASSERT_EQ(steps.size(), 1);
  EXPECT_THAT(steps[0].edges, ElementsAre(1));
  EXPECT_TRUE(steps[0].date == 3 * power_of_ten(kTimeDigits));
  EXPECT_EQ(fault.kind, evidence::StepFault::Kind::out_of_range);
  EXPECT_EQ(fault.array, 1);
  EXPECT_EQ(fault.value, 12);
}

TEST(Automata, EachFaultOfAStepHasItsWords) {
  for (const auto& [attributes, words] : {std::pair("do:a[0]=1/(a[1]-1)", "this divides by zero"),
                                          {"do:x=0-a[0]", "a clock cannot be given -1"},
                                          {"do:local b[a[0]-1]", "at least one element"},
                                          {"do:local b[a[0]*100001]", "at most 100000 integers"},
                                          {"provided:x<a[0]*2000000*2000000", "at most 2^40"},
                                          {"provided:a[0]*2000000000*2000000000*2>0", "at most 2^62"}})
    EXPECT_THAT(answer_to(one_edge(attributes), "error-free").evidence.at(0).places.at(0).text, HasSubstr(words));
  EXPECT_THAT(refusal_of(one_edge("provided:2000000000*2000000000*2>0")), HasSubstr("at most 2^62"));
  EXPECT_THAT(refusal_of("system:s\nint:1:0:1:0:n\nprocess:P\nlocation:P:l{initial::invariant:1/n>0}\n"),
              testing::EndsWith(": this divides by zero"));
}

TEST(Automata, AChartIsReadBackAndDrawnWhateverItsNames) {
  const Sandbox sandbox;
  std::string text = "system:s\nevent:connect\nevent:to\n";
  std::string sync = "sync";
  for (const char* name : {"all", "all_", "Env", "lost", "found", "instance", "endmsc", "time", "inst", "via"}) {
    text +=
        fmt::format("process:{0}\nlocation:{0}:a{{initial:}}\nlocation:{0}:b\nlocation:{0}:c{{labels:{0}}}\n", name);
    text += fmt::format("edge:{0}:a:b:connect\nedge:{0}:b:c:to\n", name);
    sync += fmt::format(":{}@to", name);
  }
  sandbox.write("a.tck", text + sync + "\n");
  EXPECT_EQ(sandbox.run("taut check --never all --chart run.mpr a.tck").status, 1);
  EXPECT_THAT(sandbox.read("run.mpr"), AllOf(HasSubstr("inst all__;"), HasSubstr("inst all_;")));
  const Finished read_back = sandbox.run("taut check --full run.mpr");
  EXPECT_EQ(read_back.err, "");
  EXPECT_THAT(read_back.out,
              AllOf(HasSubstr("run.mpr: holds"), HasSubstr("all__: action connect"), HasSubstr("Env_: in to,2")));
  for (const std::string options : {"", "--schedule"})
    EXPECT_THAT(sandbox.run("taut draw --never all a.tck " + options).out,
                AllOf(HasSubstr(">all<"), HasSubstr(">endmsc<")));
}

// The orders in which the processes have started give one state hundreds of zones, most of which are dropped again.
TEST(Zones, AStateWithManyZonesKeepsAllThatAreNeeded) {
  const std::string model = R"(int[0,5] away;
    process P(const int[0,4] id) {
      clock x;
      state a, b {x <= 5}, c {x <= 5};
      init a;
      trans a -> b { assign x = 0, away++; }, b -> c { guard x > 2; }, c -> a { guard x >= 4; assign away--; };
    }
    system P;)";
  for (const unsigned threads : {1U, 3U}) {
    run::Request request = on_threads(threads);
    request.format = "xta";
    request.resources.verifies = true;
    const write::Answer answer = answer_to(model, "query A[] away <= 5", request);
    EXPECT_EQ(answer.verdict, Verdict::holds);
    EXPECT_TRUE(answer.is_verified);
  }
}

}  // namespace
}  // namespace taut::test
