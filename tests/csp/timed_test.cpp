#include <fmt/format.h>

#include <set>

#include "base/random.h"
#include "support/answers.h"
#include "text/files.h"

namespace taut::test {
namespace {

write::Answer asserted(const std::string& definitions, const std::string& assertion) {
  const write::Report report = ask("channel a, b, c\n" + definitions + "\nassert " + assertion);
  EXPECT_EQ(write::to_diagnostics(report), "");
  return report.properties.at(0).answer;
}

Strings timed_trace(const write::Answer& answer) {
  Strings moments;
  for (const write::Moment& moment : answer.evidence.at(0).schedule) moments.push_back(moment.time + " " + moment.name);
  return moments;
}

// The twin works out from the windows alone whether a, b and c can happen at some times.
TEST(TimedProcesses, WindowsAllowExactlyTheirTimes) {
  std::set<bool> seen;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const auto pick = [&] { return random.between(0, 3); };
    const std::array<std::int64_t, 6> n{pick(), pick(), pick(), pick(), pick(), pick()};
    const std::int64_t a = pick() + 1;
    const std::int64_t b = a + pick();
    const std::int64_t c = b + (pick() / 2);
    const bool expected = a >= n[0] && b - a >= n[1] && b - a <= n[1] + n[2] && c >= a + n[3] && c <= a + n[3] + n[4];
    const std::string process = fmt::format("P = {}.* -> a >< t -> Q\nQ = [{},{}].b -> I({}, t + {}).c -> STOP", n[0],
                                            n[1], n[1] + n[2], n[4], n[3]);
    const std::string trace = fmt::format("I(0, {}).a -> I(0, {}).b -> I(0, {}).c -> STOP", a, b, c);
    ASSERT_EQ(asserted(process, "P [T= " + trace).verdict, expected ? Verdict::holds : Verdict::fails)
        << process << '\n'
        << trace;
    seen.insert(expected);
  }
  EXPECT_EQ(seen.size(), 2);
}

TEST(TimedProcesses, AWindowIsAnOfferAndAHiddenStepIsUrgent) {
  EXPECT_THAT(timed_trace(asserted("P = a -> [1,2].b -> P", "P :[deadlock free]")),
              ElementsAre("0 a", "3 (time has passed until here)"));
  EXPECT_EQ(asserted("P = a -> [1,2].b -> P", "P \\ {b} :[deadlock free]").verdict, Verdict::holds);
  EXPECT_THAT(timed_trace(asserted("P = I(2, 3).a -> STOP [| {a} |] *.t -> I(9, t + 4).a -> STOP", "STOP [T= P")),
              ElementsAre("4 a"));
  EXPECT_EQ(asserted("P = (a >< t -> SKIP) ; I(0, t + 2).b -> STOP", "a -> [2,2].b -> STOP [F= P").verdict,
            Verdict::holds);
  EXPECT_EQ(asserted("P = [3,3].a -> STOP", "CHAOS({a}) [F= P").verdict, Verdict::holds);
  EXPECT_EQ(asserted("P = a >< t -> STOP ||| I(0, t + 2).b -> STOP", "RUN({a}) ||| [2,2].b -> STOP [T= P").verdict,
            Verdict::holds);
}

// Four states, each of which lasts one unit, and formulas judged on all paths.
class Structure {
 public:
  using Formula = std::pair<std::string, std::function<bool(int)>>;

  explicit Structure(std::uint64_t seed) : random_(seed) {
    for (int state = 0; state < 4; ++state) {
      next_.push_back({static_cast<int>(random_.below(4)), static_cast<int>(random_.below(4))});
      text += fmt::format("S({0}) = [1,1].a -> (S({1}) |~| S({2})) [] [9,9].e.{0} -> STOP\n", state, next_.back()[0],
                          next_.back()[1]);
    }
  }

  Formula formula(int depth) {
    if (depth == 0)
      return [a = random_.below(4), b = random_.below(4)] {
        return Formula{fmt::format("(S({}) | S({}))", a, b),
                       [=](std::size_t state) { return state == a || state == b; }};
      }();
    const Formula f = formula(depth - 1);
    const Formula g = formula(depth - 1);
    const char letter = "!&XFGURBCS"[random_.below(10)];
    if (letter == '!') return {"!" + f.first, [=](int state) { return !f.second(state); }};
    if (letter == '&')
      return {"(" + f.first + " & " + g.first + ")", [=](int state) { return f.second(state) && g.second(state); }};
    const bool all = random_.percent(50);
    const bool is_point = letter == 'X' || letter == 'C' || letter == 'S';
    const std::size_t low = random_.below(3);
    // Four more steps pass every state that more steps would.
    const std::size_t high = low + (is_point ? 0 : random_.below(5));
    const std::string bounds = is_point ? fmt::format("[{}]", low)
                                        : fmt::format("[{},{}]", low, high == low + 4 ? "inf" : std::to_string(high));
    const bool is_unary = letter == 'X' || letter == 'F' || letter == 'G';
    return {is_unary ? fmt::format("{}{}{} {}", all ? 'A' : 'E', letter, bounds, g.first)
                     : fmt::format("{}({} {}{} {})", all ? 'A' : 'E', f.first, letter, bounds, g.first),
            [=, this](int state) {
              for (unsigned choices = 0; choices < 1U << high; ++choices) {
                std::vector<int> run{state};
                while (run.size() <= high) run.push_back(next_[run.back()][(choices >> (run.size() - 1)) & 1]);
                if (holds_on(run, letter, low, f.second, g.second) != all) return !all;
              }
              return all;
            }};
  }

  std::string text = "channel e : {0..3}\n";

 private:
  static bool holds_on(const std::vector<int>& run, char letter, std::size_t low, const std::function<bool(int)>& f,
                       const std::function<bool(int)>& g) {
    for (std::size_t time = low; time < run.size(); ++time) {
      const std::span<const int> before = std::span(run).first(time);
      const bool now = g(run[time]);
      if (letter == 'C') return now || !std::ranges::all_of(before, f);
      if (now &&
          (letter == 'X' || letter == 'F' || ((letter == 'U' || letter == 'S') && std::ranges::all_of(before, f))))
        return true;
      if ((letter == 'G' && !now) ||
          ((letter == 'R' || letter == 'B') && now == (letter == 'B') && std::ranges::none_of(before, f)))
        return false;
    }
    return letter == 'G' || letter == 'R' || letter == 'B';
  }

  Random random_;
  std::vector<std::array<int, 2>> next_;
};

TEST(Cctl, AgreesWithItsDefinitionOnListedRuns) {
  std::set<Verdict> verdicts;
  for (std::uint64_t seed = 0; seed < seeds(300); ++seed) {
    Structure structure(seed);
    const auto [formula, holds] = structure.formula(1 + static_cast<int>(seed % 2));
    const write::Answer answer = asserted(structure.text, "S(0) \\ {a} |= " + formula);
    ASSERT_EQ(answer.verdict, holds(0) ? Verdict::holds : Verdict::fails) << structure.text << formula << answer.reason;
    verdicts.insert(answer.verdict);
  }
  EXPECT_EQ(verdicts.size(), 2);
}

TEST(Cctl, ShowsARunWhereOneBreaksTheFormula) {
  const std::string process = "P = a -> (([2,2].b -> P) |~| ([5,5].b -> P))\nQ = P \\ {b}";
  EXPECT_EQ(asserted(process, "Q |= AG (a -> AF[2,5] b)").verdict, Verdict::holds);
  EXPECT_THAT(timed_trace(asserted(process, "Q |= AG (a -> AF[1,4] b)")),
              ElementsAre("0 a", "4 (time has passed until here)"));
  EXPECT_THAT(asserted(process, "Q |= AF b").evidence.at(0).message, HasSubstr("for ever"));
  EXPECT_EQ(asserted(process, "Q |= EF[0,0] a & EG !a").verdict, Verdict::holds);
  EXPECT_EQ(asserted(process, "Q |= EF[0,1] b").evidence.at(0).message, "no single run shows this");
  EXPECT_EQ(asserted("P = a -> P", "P \\ {a} |= AG a").verdict, Verdict::unknown);
}

TEST(Cctl, TheRepairedDataBaseManagerHasThePapersProperties) {
  for (const char* sites : {"2", "3"}) {
    const write::Report report =
        ask(text::read_file(TAUT_SOURCE "/data/processes/ddbm-timed.csp"), {.defines = {{"N", sites}}});
    EXPECT_EQ(report.answer.verdict, Verdict::holds) << write::to_text(report, {});
    EXPECT_EQ(report.properties.size(), 10);
  }
}

}  // namespace
}  // namespace taut::test
