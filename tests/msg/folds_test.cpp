// Counted loops folded and squared, against the same loops unrolled.
#include <fmt/format.h>

#include <random>
#include <regex>

#include "generators/generators.h"
#include "msg/timed/questions.h"
#include "read/diagrams.h"
#include "read/z120.h"
#include "requirements/charts.h"
#include "requirements/protocols.h"
#include "support/answers.h"
#include "write/timed.h"

namespace taut::test {
namespace {

const msg::Options kFolded{.folding = evidence::Folding::all};
const msg::Options kUnrolled{.folding = evidence::Folding::none};

// With random counts on each loop and `opt`.
std::string counted_protocol(std::uint64_t seed, ProtocolOptions options) {
  constexpr std::array kCounts{"0..3", "1..4", "2..5", "3 times", "4 times", "1..6"};
  std::mt19937_64 random(seed);
  std::string text;
  std::istringstream lines(Protocol(seed, options).text());
  for (std::string line; std::getline(lines, line);) {
    const bool is_counted = line == "loop 1..2" || line == "opt" || (line == "loop" && random() % 3 > 0);
    text += "\n" + (is_counted ? fmt::format("loop {}", kCounts.at(random() % kCounts.size())) : line);
  }
  return text;
}

// A deadline over some of the loops, or a graph with spans and timers all over it.
msg::Document bounded_graph(std::uint64_t seed, std::string& text) {
  std::mt19937_64 random(seed);
  if (seed % 2 == 1) {
    text =
        generators::tangled_graph({.seed = seed, .size = 3, .pieces = 1 + (seed % 3 / 2), .open_ends = seed % 5 == 0});
    text = std::regex_replace(text, std::regex(fmt::format(R"(reference (c[{}0]\b))", 1 + (random() % 2))),
                              fmt::format("reference loop<{},{}> $1", random() % 4, 3 + (random() % 3)));
    return read::read_z120(text);
  }
  const std::uint64_t low = random() % 2 == 0 ? 0 : random() % 40;
  text = counted_protocol(seed, {.has_assumptions = seed % 3 == 0, .is_rough = seed % 4 == 0}) +
         fmt::format("[0,20]\n%% taut: time a to z [{},{}]", low, low + 10 + (random() % 80));
  return read::read_mermaid(text);
}

Strings loop_bounds_in(const evidence::Tightening& tightening) {
  Strings all;
  for (const evidence::Timed& own : tightening.answer.evidence) {
    const auto* bounds = std::get_if<evidence::LoopBounds>(&own);
    for (const auto& [loop, used, rounds] : bounds != nullptr ? bounds->counted : evidence::LoopBounds().counted)
      all.push_back(fmt::format("line {}: {} of {}", loop.line, used, rounds));
  }
  return all;
}

bool has_fold(const msg::Specification& specification) {
  const Control control({.threads = 1});
  return !msg::FlatGraph(specification, specification.document().roots.front(), msg::FlatGraph::Reading::untimed,
                         control, evidence::Folding::all)
              .folds()
              .empty();
}

TEST(Folds, HaveTheVerdictsOfUnrolledLoops) {
  std::map<Verdict, std::uint64_t> seen;
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    std::string text;
    const msg::Specification specification(bounded_graph(seed, text));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    if (!has_fold(specification)) continue;
    for (const auto check : {msg::check_consistent, msg::check_weakly_consistent}) {
      Control control({.threads = 1});
      const Verdict folded = check(specification, kFolded, control).verdict;
      const Verdict unrolled = check(specification, kUnrolled, control).verdict;
      ASSERT_TRUE(folded == unrolled || folded == Verdict::unknown || unrolled == Verdict::unknown);
      ++seen[folded];
    }
  }
  EXPECT_GT(seen[Verdict::holds], 5 * seen[Verdict::unknown]);
  EXPECT_GT(seen[Verdict::fails], 5 * seen[Verdict::unknown]);
}

TEST(Folds, HaveTheTightValuesOfUnrolledLoops) {
  std::uint64_t compared = 0;
  std::uint64_t shortened = 0;
  for (std::uint64_t seed = 0; seed < seeds(100); ++seed) {
    std::string text;
    const msg::Specification specification(bounded_graph(seed, text));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    if (!has_fold(specification)) continue;
    Control control({.threads = 1});
    const evidence::Tightening folded = msg::tighten_diagrams(specification, kFolded, control);
    if (folded.answer.verdict == Verdict::unknown) continue;
    const evidence::Tightening unrolled = msg::tighten_diagrams(specification, kUnrolled, control);
    if (unrolled.answer.verdict == Verdict::unknown) continue;
    ASSERT_EQ(folded.answer.verdict, unrolled.answer.verdict);
    ASSERT_EQ(folded.values, unrolled.values);
    ASSERT_EQ(loop_bounds_in(folded), loop_bounds_in(unrolled));
    ++compared;
    shortened += loop_bounds_in(folded).size();
  }
  EXPECT_GT(compared, 30);
  EXPECT_GT(shortened, 0);
}

const evidence::Judgement& requirement_in(const evidence::TimedAnswer& answer,
                                          const msg::Specification& specification) {
  return std::get<evidence::Judgement>(*std::ranges::find_if(answer.evidence, [&](const evidence::Timed& own) {
    const auto* judgement = std::get_if<evidence::Judgement>(&own);
    return judgement != nullptr && specification.declarations().written[judgement->written].is_requirement();
  }));
}

TEST(Folds, HaveTheWorstCasesOfUnrolledLoops) {
  std::uint64_t compared = 0;
  std::uint64_t shown = 0;
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    const std::string text =
        counted_protocol(
            seed, {.has_assumptions = seed % 8 == 1, .is_rough = seed % 3 == 0, .has_endless_loops = seed % 4 == 2}) +
        (seed % 5 == 0 ? "[9,inf) if reached" : "[0,40] if reached");
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    const msg::Specification specification(read::read_mermaid(text));
    if (!has_fold(specification)) continue;
    Control control({.threads = 1});
    const evidence::TimedAnswer folded = requirements::check_requirements(specification, kFolded, control);
    const evidence::TimedAnswer unrolled = requirements::check_requirements(specification, kUnrolled, control);
    if (folded.verdict == Verdict::unknown || unrolled.verdict == Verdict::unknown) continue;
    ASSERT_EQ(folded.verdict, unrolled.verdict);
    const evidence::Judgement& own = requirement_in(folded, specification);
    const evidence::Judgement& other = requirement_in(unrolled, specification);
    if (!own.is_exact || !other.is_exact) continue;
    ASSERT_EQ(own.outcome, other.outcome);
    ASSERT_EQ(own.worst.around, other.worst.around);
    ++compared;
    shown += own.example ? 1 : 0;
  }
  EXPECT_GT(compared, 60);
  EXPECT_GT(shown, compared * 3 / 4);
}

std::string between_labels(std::string_view frames, std::string_view statement) {
  return fmt::format(
      "sequenceDiagram\n%% taut: default delay [1,5]; default after [0,2]\nA->>B: go\n%% taut: label first\n{}\n"
      "B->>A: done\n%% taut: label last; {}",
      frames, statement);
}

// A round trip takes 2 to 14, and the first and last message together 2 to 12.
constexpr std::string_view kNested = "loop 1..1000000\nloop 1..1000\nB->>A: x\nA->>B: y\nend\nB->>A: z\nA->>B: w\nend";

TEST(Folds, ABillionRoundsHaveTheirExactWorstCase) {
  write::Answer answer =
      answer_to(between_labels(kNested, "require time first to last [0,14014000011]"), "requirements");
  EXPECT_EQ(answer.verdict, Verdict::fails);
  EXPECT_EQ(answer.evidence.at(0).figures["worst"], "14014000012");
  EXPECT_THAT(tight(between_labels(kNested, "measure first to last")), Contains("[6,14014000012]"));
}

TEST(Folds, ABillionRoundsFitADeadlineExactlyIfTheirFastestTimingDoes) {
  EXPECT_EQ(verdict_on(between_labels(kNested, "time first to last [0,2002000002]")), Verdict::holds);
  EXPECT_EQ(verdict_on(between_labels(kNested, "time first to last [20,3000000000]")), Verdict::holds);
  EXPECT_EQ(verdict_on(between_labels(kNested, "time first to last [41,3000000000]")), Verdict::fails);
  const write::Answer answer = answer_to(between_labels(kNested, "time first to last [0,2002000001]"), "consistent");
  EXPECT_EQ(answer.verdict, Verdict::fails);
  EXPECT_EQ(answer.evidence.at(0).path, "line3 ((line7)×1000 line10)×1000000 line13");
}

TEST(Folds, ADeadlineLimitsTheirRounds) {
  const write::Report report = tightened(between_labels(kNested, "time first to last [0,100000]"));
  EXPECT_THAT(report.answer.evidence.at(0).places.at(0).text, HasSubstr("at most 24999 of its 1000000 rounds"));
}

TEST(Folds, AWorstCaseWithinOneRoundIsShownWithoutTheOthers) {
  write::Answer answer =
      answer_to(between_labels("loop 1000000 times\nB->>A: x\n%% taut: label q\nA->>B: y\n%% taut: label r\n"
                               "%% taut: require time q to r [0,11]\nend",
                               "measure first to last"),
                "requirements");
  EXPECT_EQ(answer.evidence.at(0).figures["shown"], "12");
  EXPECT_EQ(answer.evidence.at(0).path, "line3 line6 …");
}

TEST(Folds, AnImproperTimerIsFoundWhateverTheCount) {
  const auto proper = [](std::string_view round) {
    return verdict_on(fmt::format("msc m;\na: starttimer T;\nall: loop <999999,999999> begin;\na: {}\nloop end;\n"
                                  "a: stoptimer T;\nendmsc;",
                                  round),
                      "proper");
  };
  EXPECT_EQ(proper("timeout T; starttimer T;"), Verdict::holds);
  EXPECT_EQ(proper("timeout T;"), Verdict::fails);
}

}  // namespace
}  // namespace taut::test
