#include <fmt/format.h>

#include "base/random.h"
#include "support/answers.h"

namespace taut::test {
namespace {

std::string chart_of(std::string_view statements) { return fmt::format("msc m;\n{}\nendmsc;", statements); }

TEST(Chart, ThreeStepsUnderOneDeadlineAsInFigure3_3OfTheThesis) {
  EXPECT_THAT(tight(chart_of(R"(
    p: out a to q; time b (0,1), d (0,6);
    q: label b; in a from p; time c (0,1);
       label c; out e to p; time d (0,1);
    p: label d; in e from q;)")),
              ElementsAre("(0,1)", "(0,3)", "(0,1)", "(0,1)"));
}

TEST(Chart, AConstraintOnTheLaterEventMeansTheSame) {
  EXPECT_THAT(tight(chart_of("p: label a; out x to q; q: in x from p; time a [-5,3];")), ElementsAre("[0,3]"));
}

TEST(Chart, UnorderedEventsAreImproperAndStillKeepTheirDistance) {
  const std::string text = chart_of("p: label a; action x; time @[5]; q: action y; time a [2], a &far; time @[0,6];");
  EXPECT_EQ(verdict_on(text, "proper"), Verdict::fails);
  EXPECT_THAT(tight(text), ElementsAre("[5,5]", "[2,2]", "[2,2]", "[3,3]"));
}

TEST(Chart, TimersInBothSpellings) {
  for (const auto& [start, stop] :
       {std::pair("starttimer T [10]", "stoptimer T"), std::pair("set T(10.0)", "reset T")}) {
    const auto ending = [&](std::string_view middle, std::string_view last) {
      return tight(chart_of(fmt::format("p: label a; {}; {} {}; time a &d;", start, middle, last)));
    };
    EXPECT_THAT(ending("", "timeout T"), ElementsAre("[10,10]"));
    EXPECT_THAT(ending("", stop), ElementsAre("[0,10]"));
    EXPECT_THAT(ending(fmt::format("{};", start), "timeout T"), ElementsAre("[10,20]"));
  }
}

TEST(Chart, ACreatedInstanceStartsAfterItsCreation) {
  EXPECT_THAT(tight(chart_of("p: create q; time @[4]; q: action x; time @[0,9]; stop;")),
              ElementsAre("[4,4]", "[4,9]"));
}

TEST(Chart, ACycleHasNoTiming) {
  const write::Answer answer =
      answer_to(chart_of("p: in a from q;\nout b to q;\nq: in b from p;\nout a to p;"), "consistent");
  ASSERT_EQ(answer.verdict, Verdict::fails);
  EXPECT_THAT(lines_of(answer.evidence.at(0)), ElementsAre(2, 3, 4, 5));
}

TEST(Chart, AConflictNamesOnlyTheLinesThatTakePart) {
  const write::Answer answer = answer_to(chart_of(R"(p: label a; out x to q;
    q: label b; in x from p; time a [3,4];
    out y to lost; time b [0,100];
    label c; out z to p; time b [3,4];
    p: in z from q; time a [0,5];)"),
                                         "consistent");
  ASSERT_EQ(answer.verdict, Verdict::fails);
  EXPECT_THAT(lines_of(answer.evidence.at(0)), ElementsAre(3, 5, 6));
}

// A fan: one send, a coregion of three events with a length, and a last event. All times are whole and at most kLast.
struct Fan {
  static constexpr int kLast = 7;
  using Times = std::array<int, 5>;
  struct Demand {
    std::function<int(const Times&)> value;
    std::set<int> allowed;
  };

  explicit Fan(std::uint64_t seed) : random(seed), ordered(random.percent(50)) {
    text = "p: label e0; out m to q; time @[0];\nq: concurrent;\n";
    const std::array<const char*, 3> inside{ordered ? "in m from p before e2" : "in m from p", "action a", "action b"};
    for (std::size_t event = 1; event <= 3; ++event) {
      text += fmt::format("label e{}; {};", event, inside[event - 1]);
      const std::size_t other = (event + 1 + random.below(4)) % 5;
      text +=
          fmt::format(" time e{} {};\n", other, demand([=](const Times& t) { return std::abs(t[event] - t[other]); }));
    }
    text += "endconcurrent; time " +
            demand([](const Times& t) { return std::max({t[1], t[2], t[3]}) - std::min({t[1], t[2], t[3]}); });
    text += ";\nlabel e4; action c; time e0 " + demand([](const Times& t) { return t[4]; }) + ";";
  }

  std::string demand(std::function<int(const Times&)> value) {
    Demand& added = demands.emplace_back(Demand{std::move(value), {}});
    std::string set;
    for (int piece = 0; piece < 2; ++piece) {
      const auto low = static_cast<int>(random.below(kLast));
      const int high = low + static_cast<int>(random.below(2));
      added.allowed.insert({low, high});
      set += fmt::format("{}[{},{}]", piece == 0 ? "" : "+", low, high);
    }
    return set;
  }

  [[nodiscard]] std::vector<std::set<int>> values_by_brute_force() const {
    std::vector<std::set<int>> values(demands.size());
    for (int code = 0; code < 8 * 8 * 8 * 8; ++code) {
      const Times t{0, code % 8, code / 8 % 8, code / 64 % 8, code / 512};
      if (std::max({t[1], t[2], t[3]}) > t[4] || (ordered && t[1] > t[2])) continue;
      if (!std::ranges::all_of(demands, [&](const Demand& d) { return d.allowed.contains(d.value(t)); })) continue;
      for (std::size_t index = 0; index < demands.size(); ++index) values[index].insert(demands[index].value(t));
    }
    return values;
  }

  Random random;
  bool ordered;
  std::string text;
  std::vector<Demand> demands;
};

// The sets are closed, with ends of one digit.
std::set<int> whole_numbers_in(std::string_view set) {
  std::set<int> found;
  for (std::size_t at = set.find('['); at != std::string_view::npos; at = set.find('[', at + 1)) {
    for (char digit = set[at + 1]; digit <= set[at + 3]; ++digit) found.insert(digit - '0');
  }
  return found;
}

TEST(Chart, CoregionsAgreeWithTryingEveryWholeTiming) {
  std::size_t consistent = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Fan fan(seed);
    SCOPED_TRACE(fan.text);
    const std::vector<std::set<int>> expected = fan.values_by_brute_force();
    const write::Report report = tightened(chart_of(fan.text), on_threads(std::array{1, 2, 16}[seed % 3]));
    ASSERT_EQ(report.answer.verdict, expected.front().empty() ? Verdict::fails : Verdict::holds);
    consistent += expected.front().empty() ? 0 : 1;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      ASSERT_EQ(whole_numbers_in(values_in(report).at(index + 1)), expected[index]);
    }
  }
  EXPECT_GT(consistent, 50);
}

}  // namespace
}  // namespace taut::test
