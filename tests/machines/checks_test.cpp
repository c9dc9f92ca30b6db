#include "machines/checks.h"

#include <fmt/format.h>

#include <deque>
#include <set>

#include "base/random.h"
#include "read/fsm.h"
#include "run/kinds.h"
#include "support/answers.h"
#include "support/graphs.h"
#include "support/sandbox.h"
#include "text/files.h"
#include "write/machines.h"

namespace taut::test {
namespace {

using Move = machines::Edge;

run::Request at_capacity(std::uint32_t capacity, unsigned threads = 1) {
  run::Request request = on_threads(threads);
  request.machines.capacity = capacity;
  return request;
}

std::string random_machines(std::uint64_t seed) {
  Random random(seed);
  std::string text;
  const std::size_t count = 2 + random.below(2);
  for (std::size_t machine = 0; machine < count; ++machine) {
    text += ".outputs .state graph\n";
    for (std::size_t edge = 0, edges = 2 + random.below(4); edge < edges; ++edge) {
      const std::string act = random.percent(10) ? "tau"
                                                 : fmt::format("{} {}", (machine + 1 + random.below(count - 1)) % count,
                                                               random.percent(45) ? '!' : '?');
      text += fmt::format("{} {} m{} {} {}\n", edge % 3, act, random.below(2), random.below(3 + (seed % 2)),
                          random.percent(50) ? "progress" : "");
    }
    text += ".marking 0 .end\n";
  }
  return text;
}

// The twin, with a set of states and real queues.
class PlainSearch {
 public:
  PlainSearch(machines::System system, std::size_t capacity) : system_(std::move(system)), capacity_(capacity) {
    State start{{}, std::vector<std::deque<std::string>>(9)};
    for (const machines::Machine& machine : system_.machines) start.first.push_back(machine.initial);
    distances[start] = 0;
    for (std::deque<State> todo{start}; !todo.empty(); todo.pop_front()) visit(todo.front(), todo);
    // States from which no idle step leads to one that is left lie on no idle cycle.
    while (std::erase_if(idle_, [&](const auto& entry) {
             return std::ranges::none_of(entry.second, [&](const State& next) { return idle_.contains(next); });
           }) > 0)
      continue;
    if (!idle_.empty()) failures["livelock-free"];
    if (used_.size() < system_.edges.size()) failures["all-executable"];
    if (nodes_.size() < distances.size()) failures["unambiguous"];
  }

  using State = std::pair<std::vector<std::uint32_t>, std::vector<std::deque<std::string>>>;
  std::map<State, std::size_t> distances;
  std::map<std::string, std::optional<std::size_t>> failures;  // with the length of a shortest trace
  std::size_t transitions = 0;

 private:
  static std::size_t queue_of(const Move& edge) {
    return edge.kind == Move::Kind::send ? (3 * edge.machine) + edge.peer : (3 * edge.peer) + edge.machine;
  }

  std::optional<State> after(State state, const Move& edge) {
    std::deque<std::string>& queue = state.second[queue_of(edge)];
    if (edge.kind == Move::Kind::send && queue.size() == capacity_) {
      failures.try_emplace("overflow-free", distances[state]);
      return std::nullopt;
    }
    if (edge.kind == Move::Kind::receive && (queue.empty() || queue.front() != edge.name)) return std::nullopt;
    if (edge.kind == Move::Kind::send) queue.push_back(edge.name);
    if (edge.kind == Move::Kind::receive) queue.pop_front();
    state.first[edge.machine] = edge.to;
    return state;
  }

  void visit(const State& state, std::deque<State>& todo) {
    const std::size_t before = transitions;
    bool all_final = true;
    nodes_.insert(state.first);
    for (std::uint32_t machine = 0; machine < state.first.size(); ++machine) {
      bool is_final = true;
      bool lacks_reception = true;
      for (const Move& edge : system_.edges) {
        if (edge.machine != machine || edge.from != state.first[machine]) continue;
        const std::optional<State> next = after(state, edge);
        all_final = is_final = false;
        lacks_reception =
            lacks_reception && edge.kind == Move::Kind::receive && !next && !state.second[queue_of(edge)].empty();
        if (!next) continue;
        ++transitions;
        used_.insert(&edge);
        if (!edge.is_progress) idle_[state].push_back(*next);
        if (distances.try_emplace(*next, distances[state] + 1).second) todo.push_back(*next);
      }
      if (is_final)
        lacks_reception =
            state.second[machine].size() + state.second[3 + machine].size() + state.second[6 + machine].size() > 0;
      if (lacks_reception) failures.try_emplace("reception-complete", distances[state]);
    }
    const bool is_empty = std::ranges::all_of(state.second, [](const auto& queue) { return queue.empty(); });
    if (transitions == before && !(all_final && is_empty)) failures.try_emplace("never-stuck", distances[state]);
    if (transitions == before && !all_final && is_empty) failures.try_emplace("deadlock-free", distances[state]);
  }

  machines::System system_;
  std::size_t capacity_;
  std::set<const Move*> used_;
  std::set<std::vector<std::uint32_t>> nodes_;
  std::map<State, std::vector<State>> idle_;
};

TEST(Machines, AgreeWithAPlainSearch) {
  std::set<std::pair<std::string, Verdict>> seen;
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    const std::string text = random_machines(seed);
    SCOPED_TRACE(text);
    const PlainSearch plain(read::read_fsm(text), 1 + (seed % 2));
    run::Request request = at_capacity(1 + (seed % 2));
    request.properties = run::machines_menu().properties;
    request.resources.verifies = true;
    for (const auto& [name, answer] : ask(text, request).properties) {
      ASSERT_EQ(answer.verdict, plain.failures.contains(name) ? Verdict::fails : Verdict::holds) << name;
      ASSERT_EQ(answer.is_verified, answer.verdict == Verdict::fails && name != "all-executable") << name;
      if (answer.verdict == Verdict::fails && plain.failures.at(name)) {
        ASSERT_EQ(answer.evidence.at(0).trace.size(), plain.failures.at(name));
      }
      seen.emplace(name, answer.verdict);
    }
    request.action = "explore";
    const write::Report report = ask(text, request);
    ASSERT_EQ(report.counts.at("states"), std::to_string(plain.distances.size()));
    ASSERT_EQ(report.counts.at("transitions"), std::to_string(plain.transitions));
  }
  EXPECT_EQ(seen.size(), 14);
}

TEST(Machines, LongQueuesAndWideLevelsGiveTheCountsOfTheirFormulas) {
  for (const unsigned threads : {1, 2, 16}) {
    run::Request request = at_capacity(9, threads);
    request.action = "explore";
    // (3^10 - 1) / 2 queues of up to 9 messages of 3 kinds
    EXPECT_EQ(
        ask(".outputs .state graph s -a s s -b s s -c s .marking s .end .outputs .state graph r +a r .marking r .end",
            request)
            .counts.at("states"),
        "29524");
    request.machines.capacity = 100;
    // 0 to 100 messages, beginning with either
    EXPECT_EQ(
        ask(".outputs .state graph s -a t t -b s .marking s .end .outputs .state graph r +a q q +b r .marking r .end",
            request)
            .counts.at("states"),
        "202");
  }
}

TEST(Machines, WithoutACapacityOnlyWhatHoldsForUnboundedQueuesIsSaid) {
  const auto pair = [](std::string_view sender, std::string_view receiver) {
    return fmt::format(".outputs .state graph {} .marking 0 .end .outputs .state graph {} .marking 0 .end", sender,
                       receiver);
  };
  EXPECT_EQ(answer_to(pair("0 -a 1 1 -a 2 2 -a 3", "0 +a 0"), "overflow-free").evidence.at(0).figures.at("C1"), "3");
  EXPECT_EQ(verdict_on(pair("0 -a 0", "0 +a 0"), "deadlock-free"), Verdict::unknown);
  EXPECT_EQ(verdict_on(pair("0 -a 0", "0 +b 0"), "reception-complete"), Verdict::fails);
  const std::string crossing = pair("0 -a 1 1 -a 2 2 +b 3 3 +b 4", "0 -b 1 1 -b 2 2 +a 3 3 +a 4");
  EXPECT_EQ(verdict_on(crossing, "never-stuck"), Verdict::holds);
  EXPECT_EQ(answer_to(crossing, "never-stuck", at_capacity(1)).verdict, Verdict::fails);
  EXPECT_THAT(answer_to(pair("0 -a 1", "0 +a 1") + " .corrupting 0 1 Err", "reception-complete").evidence.at(0).trace,
              ElementsAre("(0,0,E)--M0:-a-->(1,0,a)", "(1,0,a)--C1:corrupt a-->(1,0,Err)"));
}

TEST(Machines, AStuckStateCountsThoughAQueueGrowsElsewhere) {
  const std::string text =
      ".outputs .state graph 0 tau pause 1 1 tau pause 2 2 tau pause 3 3 +never 0 0 -a 4 4 -a 4 .marking 0 .end "
      ".outputs .state graph 0 +a 0 .marking 0 .end";
  EXPECT_EQ(answer_to(text, "never-stuck").evidence.at(0).trace.size(), 3);
  EXPECT_EQ(ask(text, {.properties = {"overflow-free", "never-stuck"}}).properties.at(1).answer.verdict,
            Verdict::fails);
}

// Two machines and one kind of message keep the queues few even at the largest capacity.
TEST(Machines, NeitherTheOrderOfPropertiesNorThreadsChangeAVerdict) {
  std::set<Verdict> seen;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    std::string text = random_machines(seed);
    for (std::size_t at = text.find(" m1 "); at != std::string::npos; at = text.find(" m1 ", at)) text[at + 2] = '0';
    if (read::read_fsm(text).machines.size() > 2) continue;
    SCOPED_TRACE(text);
    Random random(seed);
    run::Request request = on_threads(2 + (seed % 3));
    for (const std::string& name : run::machines_menu().properties)
      request.properties.emplace(
          request.properties.begin() + static_cast<int>(random.below(request.properties.size() + 1)), name);
    for (const auto& [name, answer] : ask(text, request).properties) {
      const write::Answer alone = answer_to(text, name);
      ASSERT_EQ(answer.verdict, alone.verdict) << name;
      ASSERT_EQ(answer.reason, alone.reason) << name;
      seen.insert(answer.verdict);
    }
  }
  EXPECT_THAT(seen, ElementsAre(Verdict::holds, Verdict::fails, Verdict::unknown));
}

TEST(Machines, TheAlternatingBitProtocolTakesTheStepsOfTheLecture) {
  const machines::System system = read::read_fsm(text::read_file(TAUT_SOURCE "/data/machines/alternating-bit.fsm"));
  const machines::Space space(system, 1);
  const write::MachineWords words(system);
  std::vector<explore::StateWord> state = space.initial();
  Strings states;
  for (const std::string step :
       {"S:NewData", "S:-D0", "C1:lose D0", "S:To", "S:-D0", "R:+D0", "R:DeliverData", "R:-A0", "S:+A0", "S:NewData",
        "S:-D1", "C1:lose D1", "S:To", "S:-D1", "R:+D1", "R:DeliverData", "R:-A1", "S:+A1"}) {
    const std::vector<explore::StateWord> before = state;
    std::vector<explore::StateWord> next = state;
    space.expand(before.data(), next.data(), [&](machines::Step taken) {
      if (words.step(taken, space.unpack(before.data())) == step) state = next;
    });
    states.push_back(words.state(space.unpack(state.data())));
  }
  EXPECT_THAT(states, ElementsAre("(2,1,E,E)", "(3,1,D0,E)", "(3,1,E,E)", "(7,1,E,E)", "(3,1,D0,E)", "(3,2,E,E)",
                                  "(3,3,E,E)", "(3,4,E,A0)", "(4,4,E,E)", "(5,4,E,E)", "(6,4,D1,E)", "(6,4,E,E)",
                                  "(8,4,E,E)", "(6,4,D1,E)", "(6,5,E,E)", "(6,6,E,E)", "(6,1,E,A1)", "(1,1,E,E)"));
}

TEST(Machines, TheExamplesHaveTheirKnownProperties) {
  const Sandbox sandbox;
  EXPECT_THAT(sandbox.run("taut check $SOURCE/data/machines/sliding-window.fsm").out,
              AllOf(HasSubstr("fsm: holds"), HasSubstr("C1, from S to R: 2"), HasSubstr("C2, from R to S: 2"),
                    HasSubstr("livelock-free: holds")));
  EXPECT_THAT(sandbox.run("taut draw $SOURCE/data/machines/sliding-window.fsm").out,
              HasSubstr("(n2o2,wants0,D0.D1,E)"));
  const std::string lossy = "--capacity 2 --property livelock-free $SOURCE/data/machines/alternating-bit.fsm";
  EXPECT_THAT(sandbox.run("taut check --chart lost.mpr " + lossy).out,
              HasSubstr("and then for ever:\n      (3,1,D0,E)--"));
  EXPECT_EQ(sandbox.run("taut check lost.mpr").status, 0);
  EXPECT_THAT(sandbox.run("taut draw " + lossy).out, HasSubstr(">action To<"));
}

TEST(Machines, ARealizableGraphIsProjected) {
  const auto projected = [](const std::string& text) { return ask(text, {.action = "project"}); };
  const std::string machines =
      projected(graph_of("A: reference ask connect A, B;\nB: reference bye connect F;") + round_trip("ask", "[1]") +
                "msc bye; p: concurrent; out end to q; action log; endconcurrent; q: in end from p; endmsc;")
          .exported;
  EXPECT_THAT(machines, AllOf(HasSubstr("q0 1 ! x q1\nq1 1 ? y q2\n"), HasSubstr("tau action_log")));
  EXPECT_EQ(ask(machines).answer.verdict, Verdict::holds);
  EXPECT_EQ(ask(projected("sequenceDiagram\na->>b: x\nb->>a: y\nalt\na->>b: more\nelse\na->>c: other\nend").exported)
                .answer.verdict,
            Verdict::holds);
  EXPECT_EQ(projected("sequenceDiagram\nalt\na->>b: x\nelse\nb->>a: y\nend").answer.verdict, Verdict::fails);
}

TEST(Machines, BadInputHasItsPlace) {
  EXPECT_EQ(refusal_of(".outputs .state graph\na 3 ! m b .marking a .end"),
            "2:3: there is no machine 3; they count from 0");
  EXPECT_THAT(refusal_of(".outputs .state graph\na 0 m b .marking a .end"), HasSubstr("2:5: expected `!` or `?`"));
  EXPECT_EQ(read::read_fsm(".outputs .state graph a 0 ! m<int> b progress 0 ? m<int> a progress .marking a .end")
                .edges.at(0)
                .is_progress,
            false);
}

// The sender may be this many messages ahead.
std::string burst_of(int messages) {
  std::string text = ".outputs .state graph\n";
  for (int node = 0; node < messages; ++node) text += fmt::format("{} -a {}\n", node, node + 1);
  return text + ".marking 0 .end .outputs .state graph 0 +a 0 .marking 0 .end";
}

TEST(Machines, AStretchOrALongerTimeLimitLetsQueuesGrowFurther) {
  const write::Answer usual = answer_to(burst_of(100), "overflow-free");
  EXPECT_EQ(usual.cause, "work-limit");
  EXPECT_THAT(usual.reason, HasSubstr("beyond 64 messages"));
  for (const Resources& more : {run::stretched({}, 2), run::stretched({.time_limit = std::chrono::minutes(10)})})
    EXPECT_EQ(answer_to(burst_of(100), "overflow-free", {.resources = more}).evidence.at(0).figures.at("C1"), "100");
}

TEST(Machines, TheStatesThatABudgetAllowsAreTheSameOnAnyThreads) {
  // Three rings of 30 nodes beside a queue that grows make 54,000 states at a capacity of 1, and 81,000 at 2.
  std::string text = ".outputs .state graph s 1 ! a s .marking s .end .outputs .state graph r 0 ? a r .marking r .end";
  for (int ring = 0; ring < 3; ++ring) {
    text += " .outputs .state graph";
    for (int node = 0; node < 30; ++node) text += fmt::format(" {} tau t {}", node, (node + 1) % 30);
    text += " .marking 0 .end";
  }
  const auto within = [&](std::uint64_t states, unsigned threads) {
    return ask(text,
               {.properties = {"deadlock-free"}, .resources = {.threads = threads, .budget = states * cost::kState}});
  };
  const write::Report alone = within(30'000, 1);
  EXPECT_THAT(alone.answer.reason, HasSubstr("beyond 1 messages"));
  EXPECT_THAT(alone.statistics.states, AllOf(testing::Gt(30'000), testing::Lt(54'000)));
  EXPECT_EQ(within(30'000, 8).statistics.states, alone.statistics.states);
  EXPECT_THAT(within(4 * 54'000, 8).answer.reason, HasSubstr("beyond 2 messages"));
}

TEST(Machines, TheEvidenceIsNumbers) {
  const machines::System system =
      read::read_fsm(".outputs .state graph 0 -b 1 .marking 0 .end .outputs .state graph 0 +a 1 .marking 0 .end");
  Control control({.threads = 1});
  const evidence::MachinesAnswer answer = machines::Checker(system, {}, control).check_free_of(machines::kStuck);
  const evidence::MachineTrace& trace = std::get<evidence::FlawedState>(answer.evidence.at(0)).trace;
  EXPECT_THAT(trace.steps, ElementsAre(0));
  EXPECT_THAT(trace.states.back().nodes, ElementsAre(1, 0));
  EXPECT_THAT(trace.states.back().queues, ElementsAre(ElementsAre(1)));
}

TEST(Machines, AChartHasLostAndCorruptedMessagesWhateverTheirNames) {
  const Sandbox sandbox;
  sandbox.write(
      "a.fsm",
      ".outputs env .state graph 0 tau final 1 1 1 ! m<int> 2 2 1 ! m<int> 3 .marking 0 .end\n"
      ".outputs ALL .state graph 0 0 ? m<int> 1 1 0 ? Err 2 2 0 ? never 3 .marking 0 .end\n.corrupting 0 1 Err\n");
  EXPECT_EQ(sandbox.run("taut check --property deadlock-free --chart a.mpr a.fsm").status, 1);
  EXPECT_THAT(sandbox.read("a.mpr"),
              AllOf(HasSubstr("env_: out m.int,1 to ALL_;"), HasSubstr("ALL_: in m.int,1 from env_;"),
                    HasSubstr("env_: out m.int,2 to lost;"), HasSubstr("ALL_: in Err from found;")));
  const Finished read_back = sandbox.run("taut check a.mpr");
  EXPECT_EQ(read_back.err, "");
  EXPECT_THAT(read_back.out, HasSubstr("a.mpr: holds"));
  EXPECT_THAT(sandbox.run("taut draw --property deadlock-free a.fsm").out,
              AllOf(HasSubstr(">ALL<"), HasSubstr(">m&lt;int&gt;,1<")));
}

// Up to a capacity of 64 one kind of message is on its way. Beyond that there are three, whose states outlast the
// limit.
TEST(Machines, AnEndlessSearchTakesNoAnswerFromTheOthers) {
  std::string text = ".outputs .state graph 0 tau idle 0\n";
  for (int node = 0; node < 70; ++node) text += fmt::format("{} -a {}\n", node, node + 1);
  text += "70 -a 70 70 -b 70 70 -c 70 .marking 0 .end .outputs .state graph 0 +never 0 .marking 0 .end";
  const write::Report report =
      ask(text, {.properties = {"deadlock-free", "livelock-free"},
                 .resources = {.time_limit = std::chrono::seconds(1), .budget = 100 * kUsualBudget}});
  EXPECT_EQ(report.properties.at(0).answer.cause, "time-limit");
  EXPECT_EQ(report.properties.at(1).answer.verdict, Verdict::fails);
  EXPECT_EQ(report.answer.verdict, Verdict::fails);
}

}  // namespace
}  // namespace taut::test
