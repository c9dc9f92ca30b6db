#include "csp/assertions.h"
#include "csp/denotation.h"
#include "read/cspm.h"
#include "support/answers.h"
#include "text/files.h"

namespace taut::test {
namespace {

std::vector<write::Answer> answers_of(const std::string& script, run::Request request = {}) {
  request.resources.verifies = true;
  const write::Report report = ask(script, std::move(request));
  EXPECT_EQ(write::to_diagnostics(report), "");
  std::vector<write::Answer> answers;
  for (const auto& [name, answer] : report.properties) answers.push_back(answer);
  return answers;
}

// The length of the shortest counterexample, or SIZE_MAX.
std::size_t shortest_in(const write::Answer& answer) {
  EXPECT_EQ(answer.reason, "");
  EXPECT_EQ(answer.is_verified, answer.verdict == Verdict::fails);
  return answer.verdict == Verdict::holds ? SIZE_MAX : answer.evidence.at(0).trace.size();
}

TEST(Processes, TheOperatorsAgreeWithTheirDenotations) {
  std::set<std::pair<std::size_t, bool>> seen;
  for (std::uint64_t seed = 0; seed < seeds(600); ++seed) {
    Random random(seed);
    const Denotation p = Denotation::random(random, 3);
    const Denotation s = Denotation::random(random, 1 + static_cast<int>(seed % 3));
    std::array<std::size_t, 4> expected{SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
    const auto note = [&](std::size_t question, bool is_fault, const std::string& trace) {
      if (is_fault) expected[question] = std::min(expected[question], trace.size());
    };
    for (const std::string& trace : p.traces) {
      for (const std::size_t question : {0, 1}) note(question, !s.traces.contains(trace), trace);
    }
    for (const auto& [trace, refusal] : p.failures) {
      note(1, !s.failures.contains({trace, refusal}), trace);
      note(2, refusal == Denotation::kAll && !trace.ends_with('$'), trace);
      for (const char event : {'a', 'b', '$'})
        note(3, refusal == Denotation::bit(event) && p.traces.contains(trace + event), trace);
    }
    const std::string script = fmt::format(
        "channel a, b\nP = {}\nS = {}\nassert S [T= P\nassert S [F= P\n"
        "assert P :[deadlock free [F]]\nassert P :[deterministic [F]]\n",
        p.text, s.text);
    for (std::size_t question = 0; const write::Answer& answer : answers_of(script)) {
      ASSERT_EQ(shortest_in(answer), expected[question]) << question << '\n' << script;
      seen.emplace(question++, answer.verdict == Verdict::holds);
    }
  }
  EXPECT_EQ(seen.size(), 8);
}

// Three states, whose arcs are a, b or the hidden h.
struct Automaton {
  std::vector<std::tuple<int, char, int>> arcs;

  explicit Automaton(Random& random) {
    for (int count = 0; count < 5; ++count) arcs.emplace_back(count % 3, "aabbh"[random.below(5)], random.below(3));
  }
  [[nodiscard]] std::string text(char name) const {
    std::string all;
    for (int state = 0; state < 3; ++state) {
      all += fmt::format("{}{} = STOP", name, state);
      for (const auto& [from, event, to] : arcs)
        all += from == state ? fmt::format(" [] {} -> {}{}", event, name, to) : "";
      all += '\n';
    }
    return all + fmt::format("{0} = {0}0 \\ {{h}}\n", name);
  }
  [[nodiscard]] std::set<int> after(const std::set<int>& states, char wanted) const {
    std::set<int> next;
    for (const auto& [from, event, to] : arcs) {
      if (event == wanted && states.contains(from)) next.insert(to);
    }
    return next;
  }
  [[nodiscard]] std::set<int> settled(std::set<int> states) const {
    for (int round = 0; round < 3; ++round) states.merge(after(states, 'h'));
    return states;
  }
  [[nodiscard]] bool diverges(const std::set<int>& states) const {
    return !after(after(after(states, 'h'), 'h'), 'h').empty();
  }
  [[nodiscard]] bool refuses(const std::set<int>& states, std::string_view events) const {
    return std::ranges::any_of(states, [&](int state) {
      return std::ranges::all_of(events, [&](char event) { return after({state}, event).empty(); });
    });
  }
};

std::size_t shortest_fault(const Automaton& s, const std::set<int>& ours, const Automaton& p,
                           const std::set<int>& theirs, std::size_t length) {
  if (theirs.empty() || s.diverges(ours) || length > 7) return SIZE_MAX;
  if (ours.empty() || p.diverges(theirs)) return length;
  for (const char* events : {"h", "ha", "hb", "hab"}) {
    if (p.refuses(theirs, events) && !s.refuses(ours, events)) return length;
  }
  std::size_t best = SIZE_MAX;
  for (const char event : {'a', 'b'})
    best = std::min(
        best, shortest_fault(s, s.settled(s.after(ours, event)), p, p.settled(p.after(theirs, event)), length + 1));
  return best;
}

TEST(Processes, FailuresAndDivergencesAgreeWithListedTraces) {
  std::set<std::size_t> lengths;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const Automaton s(random);
    const Automaton p(random);
    const std::string script = "channel a, b, h\n" + s.text('S') + p.text('P') + "assert S [FD= P\n";
    ASSERT_EQ(*lengths.insert(shortest_in(answers_of(script).at(0))).first,
              shortest_fault(s, s.settled({0}), p, p.settled({0}), 0))
        << script;
  }
  EXPECT_GT(lengths.size(), 3);
}

TEST(Processes, DeductionAgreesWithTheWhole) {
  std::set<std::string> ways;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const std::array models{"T", "F", "FD"};
    std::string script = "channel a, b, h\n";
    for (const char name : {'P', 'Q', 'R'}) script += Automaton(random).text(name);
    script += fmt::format("S = P |~| R\nW(X) = (X [| {{a}} |] Q) \\ {{{}}}\nassert S [{}= P\nassert R [{}= Q\n",
                          seed % 2 == 0 ? "a" : "", models[seed % 3], models[random.below(3)]);
    for (const char* model : models) script += fmt::format("assert W(S) [{0}= W(P)\nassert R [{0}= W(P)\n", model);
    script += "assert W(P) :[deadlock free [F]]\nassert W(P) :[divergence free]\nassert W(P) :[deterministic]\n";
    const std::vector<write::Answer> whole = answers_of(script, by_method("whole"));
    for (std::size_t index = 0; const write::Answer& answer : answers_of(script, on_threads(1 + (seed % 4)))) {
      ASSERT_EQ(answer.verdict, whole.at(index++).verdict) << script;
      if (!answer.evidence.empty() && answer.evidence.back().kind == "method")
        ways.insert(answer.evidence.back().message.substr(0, 21));
    }
  }
  EXPECT_THAT(ways, ElementsAre("checked on the whole", "checked on the whole,", "deduced from a search",
                                "deduced, without a se"));
}

TEST(Processes, TheWholeDecidesWhereASpecificationHasEndlessStates) {
  const std::vector<write::Answer> answers = answers_of(
      "channel a, b\nP = a -> b -> STOP\nS = a -> (S ; b -> SKIP) [] b -> SKIP\nQ = a -> Q [] b -> Q\n"
      "assert S [T= P\nassert Q [T= P [| {a, b} |] Q\n");
  EXPECT_EQ(answers.at(0).verdict, Verdict::holds);
  EXPECT_EQ(answers.at(1).verdict, Verdict::holds);
  EXPECT_EQ(answers.at(1).evidence.at(0).message, "checked on the whole");
}

std::string example(const std::string& name) { return text::read_file(TAUT_SOURCE "/data/processes/" + name + ".csp"); }

TEST(Processes, APipelineThatIsTooLargeToSearchIsProvedFromItsParts) {
  const write::Report report = ask(example("pipeline"));
  EXPECT_EQ(report.answer.verdict, Verdict::holds);
  EXPECT_LT(report.statistics.states, 2000);
  run::Request whole = by_method("whole");
  whole.resources.time_limit = std::chrono::milliseconds(300);
  EXPECT_EQ(ask(example("pipeline"), whole).answer.verdict, Verdict::unknown);
}

TEST(Processes, TheClassicExamplesHaveTheirKnownAnswers) {
  for (const char* name : {"alternating-bit", "philosophers", "hanoi", "ddbm-printed"})
    EXPECT_EQ(ask(example(name)).answer.verdict, Verdict::holds) << name;
  EXPECT_EQ(answers_of(example("hanoi"), {.defines = {{"N", "5"}}}).at(0).evidence.at(0).trace.size(), 31 + 1);
  EXPECT_EQ(answers_of(example("philosophers"), {.defines = {{"N", "3"}}}).at(0).evidence.at(0).trace.size(), 6);
  EXPECT_THAT(answers_of(example("ddbm-printed")).at(2).evidence.at(0).trace,
              UnorderedElementsAre("remote_request", "local_update"));
}

TEST(Processes, TheFunctionalLanguage) {
  const std::string script = R"(
    {- a {- nested -} comment -}
    datatype Shape = Dot | Box.{1..2}.Bool
    nametype Pair = ({0,1}, Bool)
    channel yes
    channel c : Shape.{-1..1}
    transparent normal
    area(Dot) = 0
    area(Box.n.filled) = if filled then n * n else -n
    reverse(<>) = <>
    reverse(<x>^rest) = reverse(rest)^<x>
    map(f, s) = <f(x) | x <- s>
    even(n) = let isEven(0) = true
                  isEven(k) = isOdd(k - 1)
                  isOdd(k) = k != 0 and n > 0 and isEven(k - 1)
              within isEven(n)
    Facts = <(0-1)%3 == 2, card(Shape) == 5, {area(s) | s <- Shape} == { -2, -1, 0, 1, 4}, reverse(<1..3>)==<3,2,1>,
             map(\ x @ x + 1, <1,2>) == <2,3>, even(4), not even(3), card(Pair) == 4, card({| c.Box.1 |}) == 6,
             card(Events) == 16, {1} < {1,2}, #concat(<<1>,<2,3> >) == 3, seq({3,1}) == <1,3>, card(Set({1,2})) == 4,
             Inter({{1,2},{2,3}}) == diff(Union({{1},{2}}), {1}), elem(2, tail(<1,2>))>
    assert forall fact : Facts @ (fact & yes -> STOP) [T= yes -> STOP
    assert c.Box.2.true.1 -> STOP [FD= normal(c?Box.n?b:{true}!(n - 1) -> STOP) [| {| c |} |] c.Box.2?rest -> STOP
    assert c.Dot.0 -> c.Dot.1 -> SKIP [FD= ; i : <0,1> @ c.Dot.i -> SKIP
    assert CHAOS({yes}) [FD= (c.Dot.0 -> STOP)[[c.Dot.i <- yes | i <- {0,1}]]
  )";
  EXPECT_EQ(ask(script).answer.verdict, Verdict::holds)
      << write::to_diagnostics(ask(script)) << write::to_text(ask(script), {});
}

TEST(Processes, FaultsInAScriptHaveTheirPlace) {
  EXPECT_EQ(refusal_of("channel a\nP = a -> Q"), "2:10: Q is not defined");
  EXPECT_THAT(refusal_of("channel c : {0,1}\nP = c!2 -> P\nassert P :[deadlock free]"),
              HasSubstr("2:7: c.2 is no event"));
  EXPECT_THAT(refusal_of("channel c : {0,1}\nassert STOP [T= STOP \\ {c}"), HasSubstr("`{| |}` gives the events"));
  EXPECT_THAT(refusal_of("channel a\nassert STOP [T= a -> 1"), HasSubstr("2:22: expected a process, but this is 1"));
  EXPECT_THAT(ask("channel a\nP = P [] a -> P\nassert P :[deadlock free]").answer.reason,
              HasSubstr("no event to guard it"));
  EXPECT_THAT(ask("channel a\nP = a -> (P ; P)\nassert P :[deadlock free]").answer.reason, HasSubstr("may not end"));
}

TEST(Processes, ATypeMayHaveVariablesOfItsOwn) {
  for (const char* type : {"{3 * k | k <- {1..4}, k != 2}", "(let n = 3 within {n, 3 * n, 4 * n})",
                           "set(<k | k <- <3, 9, 12> >)", "(\\ k @ {k, 9, 12})(3)"}) {
    const std::string script = fmt::format(
        "channel c, d : {0}\ndatatype T = K.{0}\nnametype N = {0}\nchannel yes : (N, {0})\n"
        "assert STOP [T= ({{| d |}} != {{d.3, d.9, d.12}} or T != {{K.k | k <- N}} or card(Events) != 15) & SKIP\n",
        type);
    EXPECT_EQ(answers_of(script).at(0).verdict, Verdict::holds) << type;
  }
}

TEST(Processes, SignsQuotientsAndRemaindersAreThoseOfLibcspm) {
  for (const auto& [expression, value] : {std::pair("-5 % 3", -2),
                                          {"(-5) % 3", 1},
                                          {"5 % (-3)", -1},
                                          {"(-5) % (-3)", -2},
                                          {"6 % (-3)", 0},
                                          {"-5 / 3", -1},
                                          {"(-5) / 3", -2},
                                          {"5 / (-3)", -2},
                                          {"(-5) / (-3)", 1},
                                          {"-5 + 3", -2},
                                          {"24 / -3 * 2", -4},
                                          {"-#<1>^<2>", -2}}) {
    const std::string script = fmt::format("channel c\nassert STOP [T= ({}) != 0 + ({}) & SKIP", expression, value);
    EXPECT_EQ(answers_of(script).at(0).verdict, Verdict::holds) << expression;
  }
}

TEST(Processes, HidingAndInterleavingStandOutsideAReplicatedAlphabetisedParallel) {
  const std::vector<write::Answer> answers = answers_of(
      "channel a, b\nP(i) = if i == 0 then a -> b -> STOP else STOP\n"
      "assert STOP [T= || i : {0, 1} @ [if i == 0 then {a, b} else {a}] P(i) \\ {a}\n"
      "assert (|| i : {0, 1} @ [{a}] STOP ||| b -> STOP) [T= b -> STOP\n");
  EXPECT_EQ(answers.at(0).verdict, Verdict::holds);
  EXPECT_EQ(answers.at(1).verdict, Verdict::holds);
}

TEST(Processes, ADefineReplacesOnlyAConstantAtTheTop) {
  const std::string script =
      "channel c : {0..9}\nP = let K = 1\nL = 2 within c.K -> STOP\nK = 2\n"
      "assert c.1 -> STOP [FD= P\nassert c.7 -> STOP [FD= c.K -> STOP\n";
  const std::vector<write::Answer> answers = answers_of(script, {.defines = {{"K", "7"}}});
  EXPECT_EQ(answers.at(0).verdict, Verdict::holds);
  EXPECT_EQ(answers.at(1).verdict, Verdict::holds);
  EXPECT_THAT(ask(script, {.defines = {{"L", "7"}}}).refusal.value().remark.text, HasSubstr("line 3 is local"));
}

TEST(Processes, AForallWithoutInstancesSaysSo) {
  EXPECT_THAT(answers_of("channel c\nassert forall i : {} @ STOP [T= SKIP").at(0).evidence.at(0).message,
              HasSubstr("no instance"));
}

TEST(Processes, TheFirstFaultIsReportedOnAnyThreads) {
  const std::string script =
      "channel c : {0..2000}\nP(n) = c.n -> P(n + 1)\nassert P(0) :[deadlock free]\nassert c.9999 -> STOP :[deadlock "
      "free]\n";
  for (const unsigned threads : {1, 4})
    EXPECT_EQ(ask(script, on_threads(threads)).refusal.value().remark.position.line, 2);
}

TEST(Processes, AnErrorRefusesOnlyTheAssertionsThatMeetIt) {
  const std::string script = R"(channel c : {0..2}
Up(n) = c.n -> Up(n + 1)
Round(n) = c.n -> Round((n + 1) % 3)
assert Round(0) :[deadlock free]
assert forall i : {0..1} @ Up(i) :[deadlock free]
assert not STOP [T= c.(1 / 0) -> STOP
assert STOP [T= Round(0)
assert STOP [T= Up(0) ||| Round(0))";

  const write::Report report = ask(script, {});

  EXPECT_EQ(report.answer.verdict, Verdict::refused);
  EXPECT_EQ(report.refusal.value().remark.position.line, 2);
  std::vector<Verdict> verdicts;
  verdicts.reserve(report.properties.size());
  for (const auto& [name, answer] : report.properties) verdicts.push_back(answer.verdict);
  EXPECT_THAT(verdicts,
              ElementsAre(Verdict::holds, Verdict::refused, Verdict::refused, Verdict::fails, Verdict::fails));
  const std::vector<write::Finding>& faults = report.properties.at(1).answer.evidence;
  ASSERT_EQ(faults.size(), 1);
  EXPECT_THAT(faults.front().message, HasSubstr("for i = 0: at 2:"));
  EXPECT_EQ(ask(script, {.action = "draw"}).answer.verdict, Verdict::refused);
}

TEST(Processes, NeitherTheOrderOfAssertionsNorThreadsChangeAVerdict) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::string start = "channel a, b, h\nS = P |~| R\nW(X) = (X [| {a} |] Q) \\ {a}\n";
    for (const char name : {'P', 'Q', 'R'}) start += Automaton(random).text(name);
    const Strings lines{"assert S [FD= P", "assert R [F= P", "assert W(S) [F= W(P)", "assert W(P) :[deadlock free [F]]",
                        "assert not W(R) [T= W(P)"};
    const std::vector<write::Answer> forward = answers_of(fmt::format("{}{}", start, fmt::join(lines, "\n")));
    ASSERT_EQ(forward.size(), lines.size());
    const std::string backward = fmt::format("{}{}", start, fmt::join(lines.rbegin(), lines.rend(), "\n"));
    for (std::size_t index = lines.size(); const write::Answer& answer : answers_of(backward, on_threads(3)))
      ASSERT_EQ(answer.verdict, forward.at(--index).verdict) << backward;
  }
}

TEST(Processes, ALargerBudgetLetsASearchGoOn) {
  const std::string script = "channel a\nP(n) = a -> P((n + 1) % 3000)\nassert P(0) :[deadlock free]\n";
  for (const unsigned threads : {1, 4}) {
    const Work little = 100 * cost::kState;
    const write::Answer answer = answers_of(script, {.resources = {.threads = threads, .budget = little}}).at(0);
    EXPECT_EQ(answer.cause, "work-limit");
    EXPECT_THAT(answer.reason, HasSubstr(fmt::format("after {} states", 100 * kBudgetsPerAssertion)));
    EXPECT_EQ(answers_of(script, {.resources = {.threads = threads, .budget = 10 * little}}).at(0).verdict,
              Verdict::holds);
  }
}

TEST(Processes, TheEvidenceOutlivesItsSearch) {
  const std::string text = "channel c : {0..9}\nassert forall i : {4, 7} @ c.4 -> STOP [T= c.i -> STOP\n";
  const csp::Script script = read::read_cspm(text);
  Control control({.threads = 1});
  const evidence::ProcessesAnswer answer = csp::check_assertions(script, {}, control).at(0);
  ASSERT_EQ(answer.evidence.size(), 1);
  const auto& found = std::get<evidence::CspCounterexample>(answer.evidence[0]);
  EXPECT_EQ(found.kind, evidence::CspCounterexample::Kind::trace);
  EXPECT_EQ(found.instance.at(0).second.number, 7);
  EXPECT_EQ(found.trace.labels.at(0).items.at(1).number, 7);
  const write::Finding words = answers_of(text).at(0).evidence.at(0);
  EXPECT_THAT(words.message, testing::StartsWith("for i = 7: the specification cannot"));
  EXPECT_THAT(words.trace, ElementsAre("c.7"));
}

}  // namespace
}  // namespace taut::test
