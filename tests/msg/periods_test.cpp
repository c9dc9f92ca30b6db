// Values that repeat with a period, against those of many rounds.
#include "msg/timed/periodic_set.h"

#include <fmt/format.h>

#include <random>

#include "msg/timed/questions.h"
#include "read/diagrams.h"
#include "support/answers.h"

namespace taut::test {
namespace {

constexpr std::string_view kRetry = R"(sequenceDiagram
%% taut: default delay [20ms]; default after [0]
U->>C: begin
%% taut: label s
loop until answered
C-xS: req
%% taut: start T at C [500ms]; timeout T at C
end
C->>S: req
S->>C: ok
C->>U: done
%% taut: label e
%% taut: time s to e )";

TEST(Periods, AnEndlessRetryHasExactValuesWithADeadlineAndWithout) {
  EXPECT_EQ(tight(fmt::format("{}[0,1.2s]", kRetry)).back(), "[0.08,0.08]+[0.58,0.58]+[1.08,1.08]");
  EXPECT_EQ(tight(fmt::format("{}[1s,inf)", kRetry), {.timing = {.depth = 8}}).back(),
            "[1.08,inf) as [1.08,1.08] every 0.5");
}

TEST(Periods, RoundsOfVaryingLengthRunTogetherInTheEnd) {
  std::string jittered = fmt::format("{}[0,inf)", kRetry);
  jittered.replace(jittered.find("[500ms]"), 7, "[400ms,600ms]");
  EXPECT_EQ(tight(jittered).back(), "[0.08,0.08]+[0.48,0.68]+[0.88,inf)");
}

TEST(Periods, HaveOneSimplestForm) {
  const IntervalSet all = IntervalSet::everything();
  const auto point = [](Ticks at) { return IntervalSet(Interval::closed(at, at)); };
  EXPECT_EQ((msg::PeriodicSet{point(1) | point(4), {{point(6) | point(8), 4}}}.simplest_within(all)),
            (msg::PeriodicSet{point(1), {{point(4), 2}}}));
  EXPECT_EQ((msg::PeriodicSet{point(1), {{Interval::closed(3, 5), 2}}}.simplest_within(all)),
            (msg::PeriodicSet{point(1) | Interval::at_least(3)}));
  EXPECT_EQ((msg::PeriodicSet{{}, {{point(0), 3}}}.simplest_within(Interval::closed(1, 7))),
            (msg::PeriodicSet{point(3) | point(6)}));
}

// Each round takes 2 or more. `{0}` stands for the count of each loop.
std::string exact_loops(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto trip = [&] {
    return fmt::format("C->>S{0}: a\n%% taut: after [{1}]\nS{0}->>C: b\n", random() % 2, 2 * (random() % 5));
  };
  std::string text = "sequenceDiagram\n%% taut: default delay [1]; default after [0]\nU->>C: go\n%% taut: label s\n";
  text += "C->>S0: hello\nC->>S1: hello\n";
  for (std::uint64_t loops = 1 + (random() % 2); loops > 0; --loops) {
    const std::string first = trip();
    text += "loop{0}\n" + (random() % 2 == 0 ? first : fmt::format("alt\n{}else\n{}end\n", first, trip())) + "end\n";
  }
  return text + fmt::format("C->>U: done\n%% taut: delay [1,{}]; label e; measure s to e", 1 + (random() % 2));
}

TEST(Periods, AreTheValuesOfManyRounds) {
  constexpr Ticks kHorizon = 50;
  std::uint64_t periodic = 0;
  for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
    const std::string text = exact_loops(seed);
    SCOPED_TRACE(text);
    const auto tighten = [&](std::string_view count) {
      Control control({.threads = 1});
      const msg::Specification specification(read::read_mermaid(fmt::format(fmt::runtime(text), count)));
      return msg::tighten_diagrams(specification, {.depth = 6, .finds_periods = true}, control);
    };
    const evidence::Tightening endless = tighten("");
    if (endless.periods.empty()) continue;
    const auto& [id, period] = *endless.periods.begin();
    IntervalSet values = endless.values[id] & Interval::up_to(period.pattern.hull().low);
    for (Ticks by = 0; by < kHorizon; by += period.length) values = values | msg::moved(period.pattern, by);
    const Interval near = Interval::closed(0, kHorizon);
    ASSERT_EQ(values & near, tighten(" 0..25").values[id] & near);
    ++periodic;
  }
  EXPECT_GT(periodic, 8);
}

}  // namespace
}  // namespace taut::test
