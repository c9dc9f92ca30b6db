#include "msc/order.h"

#include "base/random.h"
#include "support/answers.h"

namespace taut::test {
namespace {

// Two instances with two coregions each. Messages and connections lead to later events, so there is no cycle.
msc::Chart chart_with_wide_coregions(Random& random) {
  const std::size_t messages = 2 + random.below(random.percent(20) ? 150 : 30);
  msc::Chart chart;
  for (std::size_t message = 0; message < messages; ++message) {
    const auto [from, to] = random.two_below(2);
    const std::uint32_t step = message < messages / 5 ? 0 : 1;
    chart.events.push_back({.kind = msc::Event::Kind::send,
                            .instance = msc::InstanceId(from),
                            .step = step,
                            .partner = msc::EventId((2 * message) + 1)});
    chart.events.push_back({.kind = msc::Event::Kind::receive,
                            .instance = msc::InstanceId(to),
                            .step = step,
                            .partner = msc::EventId(2 * message)});
  }
  for (std::size_t count = random.below(8 * messages); count > 0; --count) {
    const auto [a, b] = random.two_below(2 * messages);
    if (a < b) chart.connections.push_back({msc::EventId(a), msc::EventId(b)});
  }
  return chart;
}

std::vector<msc::Dag::Arc> pairs_on_one_instance(const msc::Chart& chart) {
  std::vector<msc::Dag::Arc> pairs;
  for (msc::Dag::Vertex a = 0; a < chart.events.size(); ++a) {
    for (msc::Dag::Vertex b = 0; b < chart.events.size(); ++b) {
      if (chart.events[a].instance == chart.events[b].instance) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

msc::Dag causal_order_by_definition(const msc::OrderedChart& ordered) {
  const std::vector<msc::Event>& events = ordered.chart().events;
  const msc::Dag& visual = ordered.visual().dag;
  std::vector<msc::Dag::Arc> arcs;
  for (msc::Dag::Vertex send = 0; send < events.size(); send += 2) arcs.emplace_back(send, send + 1);
  for (const auto& [a, b] : pairs_on_one_instance(ordered.chart())) {
    if (visual.reaches({a, b}) &&
        (events[b].kind == msc::Event::Kind::send ||
         (events[a].kind == msc::Event::Kind::receive && visual.reaches({events[a].partner, events[b].partner}))))
      arcs.emplace_back(a, b);
  }
  return {events.size(), arcs};
}

TEST(Orders, OfWideCoregionsAgreeWithTheirDefinitions) {
  const Control control({.threads = 1});
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const msc::Chart chart = chart_with_wide_coregions(random);
    const msc::OrderedChart ordered(chart);
    const std::vector<msc::Dag::Arc> pairs = pairs_on_one_instance(chart);
    for (const auto& [a, b] : pairs)
      ASSERT_EQ(ordered.precedes(msc::EventId(a), msc::EventId(b)), ordered.visual().dag.reaches({a, b}))
          << a << ' ' << b;
    ASSERT_EQ(msc::causal_order(ordered, control).dag.reaches(pairs),
              causal_order_by_definition(ordered).reaches(pairs));
  }
}

TEST(Orders, TheCausalOrderOfAChainInACoregionIsThatChain) {
  constexpr std::size_t kLength = 500;
  msc::Chart chart;
  chart.events.resize(kLength, {.instance = msc::InstanceId(0)});
  for (std::size_t id = 1; id < kLength; ++id) chart.connections.push_back({msc::EventId(id - 1), msc::EventId(id)});
  const msc::Order causal = msc::causal_order(msc::OrderedChart(chart), Control({.threads = 1}));
  for (msc::Dag::Vertex id = 1; id < kLength; ++id) ASSERT_THAT(causal.dag.successors(id - 1), ElementsAre(id));
}

TEST(Orders, AnInterruptEndsTheWorkBeforeAnySearch) {
  const std::atomic<bool> interrupt = true;
  msc::Chart chart;
  chart.events.resize(2, {.instance = msc::InstanceId(0)});
  EXPECT_THROW(msc::causal_order(msc::OrderedChart(chart), Control({.interrupt = &interrupt})), Stopped);
  // Unrolling these rounds would end at the limit of nodes.
  const write::Answer answer = answer_to("@startuml\nloop 900000 times\nA -> B : x\nend\n@enduml\n", "acyclic",
                                         {.format = "puml", .resources = {.interrupt = &interrupt}});
  EXPECT_THAT(answer.reason, HasSubstr("interrupted"));
}

}  // namespace
}  // namespace taut::test
