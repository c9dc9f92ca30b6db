#include "base/random.h"
#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

using LinePairs = std::set<std::vector<unsigned>>;

LinePairs pairs_of_kind(const write::Answer& answer, std::string_view kind) {
  LinePairs pairs;
  for (const write::Finding& evidence : answer.evidence) {
    if (evidence.kind == kind) pairs.insert(lines_of(evidence));
  }
  return pairs;
}

std::string two_senders(std::string_view first, std::string_view second) {
  return fmt::format(
      "msc m; p: label a; out x to r; time @[0]; q: label b; out y to r; time @[0];\n"
      "r: in x from p; time a {};\nin y from q; time b {}; endmsc;",
      first, second);
}

TEST(Races, ARaceComesWithATimingThatSwapsIt) {
  const write::Answer answer = answer_to(two_senders("[1,3]", "[2,4]"), "race-free");
  ASSERT_EQ(answer.verdict, Verdict::fails);
  EXPECT_THAT(lines_of(answer.evidence.at(0)), ElementsAre(2, 3));
  const std::vector<write::Moment>& schedule = answer.evidence.at(0).schedule;
  EXPECT_EQ(schedule.back().position.line, 2);
  EXPECT_NE(schedule.back().time, schedule.at(schedule.size() - 2).time);
}

TEST(Races, TimingMayRuleOutAnUntimedRace) {
  const write::Answer answer = answer_to(two_senders("[1,2]", "[2,4]"), "race-free");
  EXPECT_EQ(answer.verdict, Verdict::holds);
  EXPECT_EQ(pairs_of_kind(answer, "ruled-out"), (LinePairs{{2, 3}}));
}

TEST(Races, CrossNodesAndRoundsOfALoop) {
  const std::string loop = graph_of("A: reference c connect A, F;");
  EXPECT_EQ(verdict_on(loop + round_trip("c", "[1,9]"), "race-free"), Verdict::holds);
  // Nothing holds p back, so its next message may reach r before this round's message from q.
  const write::Answer answer = answer_to(
      loop + "msc c; p: out x to r; r:\nin x from p; out y to q; q: in y from r; out z to r; r:\nin z from q; endmsc;",
      "race-free");
  EXPECT_THAT(pairs_of_kind(answer, "race"), Contains(ElementsAre(6, 5)));
}

// Messages among three instances, one event on each line, as one chart and as a graph with a node for each message.
struct Traffic {
  struct Event {
    std::size_t instance;
    std::size_t sender;
    unsigned line;
  };

  explicit Traffic(std::uint64_t seed) {
    Random random(seed);
    const std::size_t count = 2 + random.below(4);
    std::string nodes;
    for (std::size_t message = 0; message < count; ++message) {
      const auto [from, to] = random.two_below(3);
      const std::string lines = fmt::format("p{1}: out m{0} to p{2};\np{2}: in m{0} from p{1};", message, from, to);
      chart += lines + "\n";
      graph += fmt::format("msc c{}; {} endmsc;\n", message, lines);
      nodes += fmt::format("connect N{0}; N{0}: reference c{0} ", message);
      for (const std::size_t instance : {from, to})
        events.push_back({instance, from, 1 + static_cast<unsigned>(events.size())});
    }
    chart += "endmsc;";
    graph += "msc main; initial " + nodes + "connect F; F: final; endmsc;";
  }

  [[nodiscard]] LinePairs races_by_definition() const {
    std::vector<std::set<std::size_t>> causes(events.size());
    LinePairs races;
    for (std::size_t later = 0; later < events.size(); ++later) {
      const bool receives = later % 2 == 1;
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        const bool same_line = events[earlier].instance == events[later].instance;
        const bool same_channel = same_line && earlier % 2 == 1 && events[earlier].sender == events[later].sender;
        if (!(receives ? earlier + 1 == later || same_channel : same_line)) continue;
        causes[later].insert(earlier);
        causes[later].insert(causes[earlier].begin(), causes[earlier].end());
      }
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (events[earlier].instance == events[later].instance && !causes[later].contains(earlier))
          races.insert({events[earlier].line, events[later].line});
      }
    }
    return races;
  }

  std::vector<Event> events;
  std::string chart = "msc m; ";
  std::string graph;
};

TEST(Races, AgreeWithTheClosureOfTheCausalOrder) {
  std::size_t racy = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Traffic traffic(seed);
    SCOPED_TRACE(traffic.chart);
    const LinePairs expected = traffic.races_by_definition();
    racy += expected.empty() ? 0 : 1;
    for (const std::string& text : {traffic.chart, traffic.graph}) {
      ASSERT_EQ(pairs_of_kind(answer_to(text, "race-free", on_threads(1 + (seed % 2))), "race"), expected);
    }
  }
  EXPECT_THAT(racy, AllOf(testing::Gt(50), testing::Lt(195)));
}

}  // namespace
}  // namespace taut::test
