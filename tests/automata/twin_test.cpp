// Every question about random networks, beside the region graph.
#include "automata/regions.h"
#include "automata/walks.h"
#include "automata/zone_search.h"
#include "base/random.h"
#include "read/uppaal.h"
#include "support/sanitized.h"
#include "support/uppaal.h"

namespace taut::test {
namespace {

// Each `#` is a unit of time.
class RandomChannels {
 public:
  explicit RandomChannels(std::uint64_t seed)
      : random_(seed),
        is_private_(seed % 5 == 4),
        has_differences_(seed % 5 == 1),
        has_broadcasts_(seed % 5 >= 2 && !is_private_) {
    std::string declarations =
        "clock x, y, own; int[0,2] n; chan a[2]; broadcast chan b; urgent chan u; urgent broadcast chan v;";
    const bool has_priorities = seed % 5 == 3;
    if (has_priorities)
      declarations += random_.percent(50) ? "chan priority a[0] < default < b, a[1];" : "chan priority default < a;";
    std::vector<Automaton> automata;
    for (const char* name : {"P", "Q", "R"}) {
      if (automata.size() == 2 && (is_private_ || random_.percent(50))) break;
      own_ = automata.empty() ? "x" : "y";
      automata.push_back(automaton(name));
    }
    model = uppaal(declarations, automata, has_priorities && random_.percent(50) ? "system P < Q;" : "");
  }

  std::string condition(bool has_clocks, int depth = 2) {
    if (depth > 0 && random_.percent(55))
      return fmt::format("{}({} {} {})", pick({"", "", "!"}), condition(has_clocks, depth - 1), pick({"&&", "||"}),
                         condition(has_clocks, depth - 1));
    if (has_clocks && random_.percent(35)) return random_.percent(15) ? "deadlock" : test();
    return random_.percent(20) ? "n != 1"
                               : fmt::format("{}{}.l{}", pick({"", "!"}), pick({"P", "Q"}), random_.below(3));
  }

  std::string model;

 private:
  std::string pick(std::initializer_list<const char*> words) { return std::data(words)[random_.below(words.size())]; }
  std::string clock() { return is_private_ ? own_ : pick({"x", "y"}); }
  std::string bound() {
    return random_.percent(15) && !is_private_ ? "n * #" : fmt::format("{} * #", random_.below(3));
  }
  std::string test() {
    const std::string side = has_differences_ && random_.percent(50) ? pick({"x - y", "y - x"}) : clock();
    return fmt::format("{} {} {}", side, pick({"<", "<=", "<=", "==", ">=", ">=", ">", "!="}), bound());
  }

  Automaton automaton(const char* name) {
    Automaton own{name, {}};
    for (int index = 0; index < 3; ++index) {
      const std::string mark = random_.percent(12) && !is_private_ ? pick({" urgent", " committed"}) : "";
      const std::string premise = random_.percent(15) && !is_private_ ? "n == 1 imply " : "";
      const std::string invariant = premise + clock() + pick({" <= #", " <= 2 * #", " <= 2 * #", " < 2 * #"});
      own.parts.push_back(fmt::format("l{}{}: {}", index, mark, random_.percent(55) ? invariant : ""));
    }
    for (int index = 0; index < 5; ++index)
      own.parts.push_back(edge(index < 3 ? index : static_cast<int>(random_.below(3))));
    return own;
  }

  std::string edge(int from) {
    std::string channel = random_.percent(45) ? pick({"a[0]", "a[1]", is_private_ ? "a[0]" : "a[n % 2]"}) : "";
    if (has_broadcasts_ && random_.percent(45)) channel = pick({"b", "b", "b", "u", "v"});
    std::string guard = random_.percent(55) && channel != "u" && channel != "v" ? test() : "true";
    if (random_.percent(15) && guard != "true") guard += pick({" && ", " || "}) + test();
    if (random_.percent(20) && !is_private_) guard = fmt::format("n != {} && ({})", random_.below(3), guard);
    std::string update = random_.percent(55) ? clock() + pick({" = 0", " = 0", " = 0", " = #"}) : "";
    if (random_.percent(25) && !is_private_) update += std::string(update.empty() ? "" : ", ") + "n = (n + 1) % 3";
    return fmt::format("l{} > l{}: {}; {}; {}", from, random_.below(3), guard,
                       channel.empty() ? "" : channel + pick({"!", "?"}), update);
  }

  Random random_;
  bool is_private_;  // so that it can be unfolded
  bool has_differences_;
  bool has_broadcasts_;
  std::string own_;
};

std::string in_units(std::string text, std::int64_t unit) {
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#'))
    text.replace(at, 1, std::to_string(unit));
  return text;
}

class WalkedTo final : public automata::GoalWithin {
 public:
  WalkedTo(const automata::System& system, const automata::Condition& sought) : GoalWithin(sought), system_(system) {}

  bool is_met_in(const dbm::Zone& zone, automata::Conditions& conditions, const automata::Visit& /*visit*/,
                 unsigned /*slot*/) override {
    return !conditions.meeting(condition, zone).empty();
  }
  [[nodiscard]] std::optional<automata::Aim> aim(Random& random) const override {
    return automata::Aim(system_, condition, random);
  }
  void take(const automata::Visit& /*visit*/) override { ADD_FAILURE() << "only a search takes a goal"; }

 private:
  const automata::System& system_;
};

class Trial {
  using Set = RegionGraph::Set;

 public:
  Trial(std::uint64_t seed, std::map<std::string, int>& seen)
      : random_(seed),
        // Wider lanes, and bounds beyond the first guess.
        unit_(std::array{1, 7, 20'000, 500'000'000}.at(seed % 4)),
        request_(on_threads(seed % 3 == 0 ? 3 : 1)),
        network_(read::QueriedNetwork::of_uppaal(in_units(random_.model, 1), {})),
        graph_(*network_.system),
        all_(graph_.size(), true),
        dead_(where("deadlock")),
        seen_(seen) {
    request_.resources.verifies = true;
    if (seed % 5 == 4) request_.method = "unfolding";
  }

  void run() {
    SCOPED_TRACE(random_.model);
    const bool is_locked = RegionGraph::any(RegionGraph::rest(graph_.leading_to(graph_.diverging(all_))));
    expect("deadlock-free", "deadlock-free", !RegionGraph::any(dead_) && !is_locked);
    if (is_locked && !RegionGraph::any(dead_)) ++seen_["only a time-lock"];
    for (const bool has_clocks : {false, true, true}) {
      const std::string first = random_.condition(has_clocks);
      const std::string second = random_.condition(has_clocks);
      ask_queries(first, second);
      ask_walks(first);
      ask_extremes(first);
      if (!has_clocks) ask_formulas(first, is_locked);
    }
  }

 private:
  Set where(const std::string& condition) {
    return graph_.where(network_.read_query("E<> " + in_units(condition, 1)).condition);
  }
  write::Answer answer(const std::string& property) {
    return answer_to(in_units(random_.model, unit_), in_units(property, unit_), request_);
  }
  void expect(const std::string& kind, const std::string& property, bool holds) {
    const write::Answer found = answer(property);
    EXPECT_EQ(found.verdict, holds ? Verdict::holds : Verdict::fails) << property << ' ' << found.reason;
    ++seen_[kind + (holds ? " holds" : " fails")];
    const bool rests_on_a_run = kind == "E[]" ? holds : (kind == "A<>" || kind == "-->" || kind == "LTL") && !holds;
    if (rests_on_a_run) ++seen_[found.is_verified ? "an endless run is verified" : "an endless run is not verified"];
  }

  void ask_queries(const std::string& first, const std::string& second) {
    const Set p = where(first);
    const Set avoids_q = graph_.persisting(RegionGraph::rest(where(second)));
    expect("E<>", "query E<> " + first, RegionGraph::any(p));
    // Without a fixed point to verify, zones cover each other by simulation.
    request_.resources.verifies = false;
    expect("E<>", "query E<> " + second, RegionGraph::any(where(second)));
    request_.resources.verifies = true;
    expect("A[]", "query A[] " + first, !RegionGraph::any(RegionGraph::rest(p)));
    expect("E[]", "query E[] " + first, graph_.persisting(p).front());
    expect("A<>", "query A<> " + second, !avoids_q.front());
    expect("-->", fmt::format("query {} --> {}", first, second), !RegionGraph::any(RegionGraph::both(p, avoids_q)));
  }

  // These networks are too small for a search to start any.
  void ask_walks(const std::string& text) {
    const automata::Condition sought = network_.read_query("E<> " + in_units(text, 1)).condition;
    automata::Interest interest;
    interest.add_sought(sought);
    Control control(request_.resources);
    bool is_found = false;
    automata::with_tables(*network_.system, interest, control, [&](const automata::Tables& tables) {
      WalkedTo goal(tables.system, sought);
      automata::Walks walks(tables, goal, control);
      const automata::Visit* end = walks.seek(100'000);
      if (end == nullptr) return true;
      automata::Follower follower(tables, trail_to(*end), control);
      EXPECT_TRUE(follower.path().has_value()) << text;
      follower.pause_in(sought);
      return is_found = follower.path().has_value();
    });
    if (RegionGraph::any(graph_.where(sought))) {
      ++seen_[is_found ? "walks find a state" : "walks miss a state"];
    } else {
      EXPECT_FALSE(is_found) << text;
    }
  }

  void ask_extremes(const std::string& condition) {
    const Set p = where(condition);
    const IntervalSet values = graph_.values_of(0, p);
    if (values.empty()) return expect("sup", fmt::format("query sup{{{}}}: x", condition), false);
    const bool is_endless = RegionGraph::any(RegionGraph::both(graph_.diverging(all_, 0), graph_.leading_to(p, 0)));
    ++seen_[is_endless ? "no upper bound" : "an upper bound"];
    for (const bool is_upper : {true, false}) {
      const write::Answer found = answer(fmt::format("query {}{{{}}}: x", is_upper ? "sup" : "inf", condition));
      ASSERT_EQ(found.verdict, Verdict::holds) << condition << ' ' << found.reason;
      const auto& figures = found.evidence.at(0).figures;
      ASSERT_EQ(figures.at("value") == "inf", is_upper && is_endless) << condition;
      if (is_upper && is_endless) continue;
      ++seen_[found.is_verified ? "an extreme is verified" : "an extreme is not verified"];
      const Cut end =
          Cut::beside(std::stoll(figures.at("value")) / unit_, figures.at("bound").ends_with('=') == is_upper);
      const Cut cap = Cut::below(RegionGraph::kLargest + 1);
      EXPECT_EQ(std::min(end, cap), std::min(is_upper ? values.hull().high : values.hull().low, cap)) << condition;
    }
  }

  void ask_formulas(const std::string& condition, bool is_locked) {
    const Set others = RegionGraph::rest(where(condition));
    const bool ends_outside = RegionGraph::any(RegionGraph::both(dead_, others));
    for (const auto& [formula, breaking] :
         {std::pair("G F", graph_.diverging(others)), {"F G", RegionGraph::both(graph_.diverging(all_), others)}}) {
      const std::string property = fmt::format("ltl {} ({})", formula, condition);
      const bool holds = !ends_outside && !RegionGraph::any(breaking);
      if (!holds || !is_locked || answer(property).verdict != Verdict::unknown) expect("LTL", property, holds);
    }
  }

  RandomChannels random_;
  std::int64_t unit_;
  run::Request request_;
  read::QueriedNetwork network_;
  RegionGraph graph_;
  Set all_;
  Set dead_;
  std::map<std::string, int>& seen_;
};

TEST(AutomataTwin, WalksLeaveALimitThatTheyMeetToTheSearch) {
  read::QueriedNetwork network = read::QueriedNetwork::of_uppaal(
      uppaal("", {{"P", {"a: x <= 5", "b", "a > b"}, "const int[1,1100] i", "clock x;"}}), {});
  const automata::Condition sought = network.read_query("E<> P(7).b").condition;
  automata::Interest interest;
  Control control;
  automata::with_tables(*network.system, interest, control, [&](const automata::Tables& tables) {
    WalkedTo goal(tables.system, sought);
    EXPECT_EQ(automata::Walks(tables, goal, control).seek(1'000'000), nullptr);
    return true;
  });
}

TEST(AutomataTwin, EveryQuestionAgreesWithTheRegionGraph) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < slow_seeds(120) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Trial(seed, seen).run();
  }
  EXPECT_GT(seen["walks find a state"], 20 * seen["walks miss a state"]);
  // Both verdicts of each kind, and the rarer cases.
  EXPECT_GE(seen.size(), kIsSanitized ? 20 : 22) << testing::PrintToString(seen);
  EXPECT_GT(seen["an endless run is verified"], 20 * seen["an endless run is not verified"]);
  EXPECT_GT(seen["an extreme is verified"], 0);
}

}  // namespace
}  // namespace taut::test
