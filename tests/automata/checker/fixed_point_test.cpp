#include "automata/checker/fixed_point.h"

#include "automata/checker/faulty_step.h"
#include "automata/networks.h"
#include "automata/zone_search.h"
#include "read/tck.h"
#include "support/answers.h"
#include "support/rejections.h"

namespace taut::test {
namespace {

using automata::checker::FixedPoint;

FixedPoint fixed_point_of(const automata::System& system, std::vector<std::uint32_t> processes = {}) {
  Control control({.threads = 1});
  const automata::StaticLimits limits(system);
  return automata::find_fixed_point(automata::Tables(system, limits, kUsualBudget, std::move(processes)), control);
}

std::string ruling_on(const automata::System& system, const std::vector<FixedPoint>& parts, const Strings& labels = {},
                      unsigned threads = 1) {
  Control control({.threads = threads});
  return ruling_of([&] { return automata::checker::confirm_fixed_points(system, parts, labels, control); });
}

TEST(FixedPoints, EachZoneIsNeeded) {
  const automata::System system = read::read_tck(fischer(4, 3));
  const FixedPoint whole = fixed_point_of(system);
  ASSERT_GT(whole.states.size(), 200);
  EXPECT_EQ(ruling_on(system, {whole}, {"in1", "in2"}), "confirmed");
  EXPECT_THAT(ruling_on(system, {whole}, {"in1"}), HasSubstr("has all the labels"));
  for (std::size_t index = 0; index < whole.states.size(); ++index) {
    FixedPoint less = whole;
    less.states[index].matrices.resize(whole.states[index].matrices.size() - whole.states[index].cells());
    ASSERT_THAT(ruling_on(system, {less}, {}, index % 10 == 0 ? 3 : 1), HasSubstr("rejected")) << index;
  }
}

// At b, x is from 1 to 5, and y from 1 to 2 less than x. Both go on to be compared with more, so nothing is widened.
constexpr const char* kTwoClocks =
    "system:s\nevent:e\nclock:1:x\nclock:1:y\nint:1:0:1:0:n\nprocess:P\nlocation:P:a{initial:}\n"
    "location:P:b{invariant:x<=5}\nlocation:P:c\nedge:P:a:b:e{provided:x>=1&&x<=2:do:y=0}\n"
    "edge:P:b:c:e{provided:x==9&&y==9:do:n=2}\n";

TEST(FixedPoints, EachBoundIsNeededAndNoneMayBeTooWide) {
  const automata::System system = read::read_tck(kTwoClocks);
  FixedPoint whole = fixed_point_of(system);
  std::ranges::sort(whole.states, {}, &FixedPoint::State::discrete);
  ASSERT_EQ(ruling_on(system, {whole}), "confirmed");
  ASSERT_THAT(whole.states.at(1).matrices, ElementsAre(1, -1, 1, 11, 1, 5, 9, -1, 1));
  for (std::size_t cell = 0; cell < 9; ++cell) {
    FixedPoint tighter = whole;
    --tighter.states[1].matrices[cell];
    EXPECT_THAT(ruling_on(system, {tighter}), HasSubstr("leads out of")) << cell;
  }
  for (const automata::checker::Bound none : {automata::checker::kNoBound, INT64_MAX}) {
    FixedPoint wider = whole;
    std::ranges::fill(wider.states[1].matrices, none);
    EXPECT_THAT(ruling_on(system, {wider}), HasSubstr("a step in error"));
  }
  FixedPoint blind = whole;
  blind.states[1] = {whole.states[1].discrete, {}, {1}};
  EXPECT_THAT(ruling_on(system, {blind}), HasSubstr("a step in error"));
  EXPECT_THAT(ruling_on(system, {{{0}, {}}}), HasSubstr("lacks an initial state"));
  whole.states[1].discrete[0] = 3;
  EXPECT_THAT(ruling_on(system, {whole}), HasSubstr("no state of the network"));
}

// The network is changed behind the fixed point's back. If that still passes, it must have all the new states.
TEST(FixedPoints, NoneThatPassesLacksAState) {
  std::map<bool, int> passes;
  for (std::uint64_t seed = 0; seed < seeds(400); ++seed) {
    const std::string text = random_automata(seed, {.is_strict = true, .is_shared = seed % 2 == 0});
    automata::System system = read::read_tck(text);
    const FixedPoint old = fixed_point_of(system);
    ASSERT_EQ(ruling_on(system, {old}), "confirmed") << text;
    Random random(seed);
    automata::Edge& edge = system.edges[random.below(system.edges.size())];
    edge.guard = {};
    if (random.percent(30)) edge.update.clear();
    if (random.percent(30)) system.processes[edge.process].locations[edge.to].invariant = {};
    const bool is_passed = ruling_on(system, {old}) == "confirmed";
    ++passes[is_passed];
    for (const FixedPoint::State& state : is_passed ? fixed_point_of(system).states : std::vector<FixedPoint::State>())
      ASSERT_EQ(std::ranges::count(old.states, state.discrete, &FixedPoint::State::discrete), 1) << text;
  }
  EXPECT_GT(std::min(passes[true], passes[false]), 50);
}

// P is `early` up to time 1, and Q is `late` from time 2 on.
std::string early_and_late(std::string_view more = "") {
  return fmt::format(
      "system:s\nevent:e\nevent:f\nclock:1:x\nclock:1:y\nint:1:0:1:0:n\nprocess:P\nprocess:Q\n"
      "location:P:a{{initial::invariant:x<=1:labels:early}}\nlocation:P:b{{labels:over}}\nedge:P:a:b:e{{do:n=1}}\n"
      "location:Q:a{{initial:}}\nlocation:Q:b{{labels:late}}\nedge:Q:a:b:e{{provided:y>=2}}\n{}\n",
      more);
}

TEST(FixedPoints, PartsCountOnlyIfTheyAreIndependent) {
  const automata::System system = read::read_tck(early_and_late());
  const std::vector parts{fixed_point_of(system, {0}), fixed_point_of(system, {1})};
  EXPECT_EQ(ruling_on(system, parts, {"early", "over"}), "confirmed");
  EXPECT_EQ(ruling_on(system, parts, {"early", "late"}), "undecided");
  EXPECT_THAT(ruling_on(system, {parts[0]}), HasSubstr("independent"));
  EXPECT_THAT(ruling_on(system, {parts[0], parts[1], parts[1]}), HasSubstr("independent"));
  for (const char* link : {"sync:P@f:Q@f", "edge:Q:b:b:e{provided:n==1}", "edge:Q:b:b:e{do:if 1==1 then x=0 end}",
                           "edge:Q:b:b:e{do:y=1+x}", "location:Q:c{invariant:y<=n}"})
    EXPECT_THAT(ruling_on(read::read_tck(early_and_late(link)), parts), HasSubstr("independent")) << link;
}

TEST(FixedPoints, AnUnfoldingIsVerifiedByGroupsOrByTheWholeOrNotAtAll) {
  run::Request request = by_method("unfolding");
  request.resources.verifies = true;
  std::string many = "system:s\nevent:e\n";
  for (int id = 0; id < 50; ++id) {
    many += fmt::format(
        "process:P{0}\nclock:1:x{0}\nlocation:P{0}:a{{initial::labels:a{0}}}\nlocation:P{0}:b{{labels:b{0}}}\n"
        "edge:P{0}:a:b:e{{do:x{0}=0}}\nedge:P{0}:b:a:e{{provided:x{0}>=1}}\n",
        id);
  }
  EXPECT_TRUE(answer_to(many, "never a7,b7,b8", request).is_verified);
  EXPECT_TRUE(answer_to(early_and_late(), "never early,late", request).is_verified);
  request.resources.budget = 2 * cost::kState;
  const write::Answer answer = answer_to(early_and_late(), "never early,late", request);
  EXPECT_EQ(answer.verdict, Verdict::holds);
  EXPECT_FALSE(answer.is_verified);
}

TEST(FixedPoints, AFaultMustBeAbleToFollowItsRun) {
  std::string text = kTwoClocks;
  const automata::System blocked = read::read_tck(text);
  const automata::System open = read::read_tck(text.replace(text.find("x==9&&y==9"), 10, "x==5&&y==4"));
  const evidence::StepFault fault{evidence::StepFault::Kind::out_of_range, open.edges[1].update[0].position, 2};
  const auto follows = [&](const automata::System& system, const std::vector<automata::Transition>& path) {
    return automata::checker::leads_to_fault(system, {0, 0}, path, fault, Control({.threads = 1}));
  };
  EXPECT_TRUE(follows(open, {{0}}));
  EXPECT_FALSE(follows(open, {}));
  EXPECT_FALSE(follows(open, {{0}, {0}}));
  EXPECT_FALSE(follows(blocked, {{0}}));
  for (const auto& [network, verdict] :
       {std::pair<std::string, Verdict>(text, Verdict::fails), {kTwoClocks, Verdict::holds}}) {
    const write::Answer answer = answer_to(network, "error-free", {.resources = {.verifies = true}});
    EXPECT_EQ(answer.verdict, verdict);
    EXPECT_TRUE(answer.is_verified);
  }
}

}  // namespace
}  // namespace taut::test
