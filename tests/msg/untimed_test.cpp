#include <set>

#include "base/random.h"
#include "support/answers.h"
#include "support/graphs.h"

namespace taut::test {
namespace {

// Each node is one message, or none, among three instances. The node after the last is final.
struct Toy {
  static constexpr int kNodes = 5;
  struct Node {
    int from;
    int to;  // the same for no message
    std::vector<int> next;
  };
  std::vector<Node> nodes;

  explicit Toy(std::uint64_t seed) {
    Random random(seed);
    for (int node = 0; node < kNodes; ++node) {
      std::set<int> next;
      for (auto count = random.between(seed % 4 == 0 ? 0 : 1, 2); count > 0; --count)
        next.insert(static_cast<int>(random.between(0, kNodes)));
      nodes.push_back(
          {static_cast<int>(random.between(0, 2)), static_cast<int>(random.between(0, 2)), {next.begin(), next.end()}});
    }
  }

  [[nodiscard]] std::string text() const {
    std::string graph = fmt::format("msc main; initial connect N0; N{}: final;\n", kNodes);
    std::string charts;
    for (int id = 0; const auto& [from, to, next] : nodes) {
      const std::string events = from == to ? "" : fmt::format("p{0}: out m to p{1}; p{1}: in m from p{0};", from, to);
      charts += fmt::format("msc c{}; {} endmsc;\n", id, events);
      graph +=
          fmt::format("N{0}: reference c{0}{1}{2};\n", id, next.empty() ? "" : " connect N", fmt::join(next, ", N"));
      ++id;
    }
    return graph + "endmsc;\n" + charts;
  }

  // Every path from the node, with up to `most` nodes.
  void walk(std::vector<int> path, std::size_t most, const std::function<void(const std::vector<int>&)>& visit) const {
    visit(path);
    if (path.back() == kNodes || path.size() == most) return;
    for (const int next : nodes[path.back()].next) {
      path.push_back(next);
      walk(path, most, visit);
      path.pop_back();
    }
  }
  [[nodiscard]] std::set<int> reached_from(int node) const {
    std::set<int> reached;
    walk({node}, kNodes + 1, [&](const auto& path) { reached.insert(path.back()); });
    return reached;
  }

  [[nodiscard]] bool is_answered(const std::vector<int>& cycle) const {
    std::set<std::pair<int, int>> sent;
    for (const int node : cycle) sent.emplace(nodes[node].from, nodes[node].to);
    return std::ranges::all_of(sent, [&](auto message) {
      const auto [from, to] = message;
      return sent.contains({to, from}) || (sent.contains({to, 3 - from - to}) && sent.contains({3 - from - to, from}));
    });
  }
  // The instances with a minimal event after the first node, or -1 for no event.
  void add_initiators(const std::vector<int>& run, std::set<int>& initiators) const {
    std::set<int> active;
    for (const int node : std::span(run).subspan(1, run.size() - 2)) {
      if (nodes[node].from == nodes[node].to) continue;
      if (!active.contains(nodes[node].from)) initiators.insert(nodes[node].from);
      active.insert({nodes[node].from, nodes[node].to});
    }
    if (active.empty()) initiators.insert(-1);
  }

  [[nodiscard]] std::map<std::string, bool> by_definition() const {
    std::map<std::string, bool> holds{
        {"deadlock-free", true}, {"livelock-free", true}, {"bounded", true}, {"local-choice", true}};
    for (const int node : reached_from(0)) {
      if (node == kNodes) continue;
      std::set<int> initiators;
      walk({node}, (2 * kNodes) + 2, [&](const auto& path) {
        if (path.back() == kNodes) add_initiators(path, initiators);
        if (path.size() == 1 || path.size() > kNodes + 1 || path.back() != node) return;
        holds["bounded"] &= is_answered(path);
        holds["livelock-free"] &= reached_from(node).contains(kNodes);
      });
      holds["deadlock-free"] &= !nodes[node].next.empty();
      holds["local-choice"] &= nodes[node].next.size() < 2 || initiators.size() < 2;
    }
    holds["realizable"] = holds["bounded"] && holds["local-choice"];
    return holds;
  }
};

TEST(Untimed, AgreeWithTheirDefinitionsOverListedPaths) {
  std::set<std::pair<std::string, bool>> seen;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Toy toy(seed);
    for (const auto& [property, holds] : toy.by_definition()) {
      const write::Answer answer = answer_to(toy.text(), property);
      ASSERT_EQ(answer.verdict, holds ? Verdict::holds : Verdict::fails) << property << ", seed " << seed << '\n'
                                                                         << toy.text();
      ASSERT_EQ(answer.evidence.empty(), holds);
      seen.emplace(property, holds);
    }
  }
  EXPECT_EQ(seen.size(), 10);
}

TEST(Untimed, AFloodNamesItsMessageAndItsCycle) {
  const write::Answer answer =
      answer_to(graph_of("A: reference ask connect B;\nB: reference push connect A, B, F;") + round_trip("ask", "[1]") +
                    "msc push; p: out m to q; q: in m from p; endmsc;",
                "bounded");
  EXPECT_EQ(answer.evidence.at(0).path, "A (B)×∞");
  EXPECT_EQ(answer.evidence.at(0).places.at(0).text, "p: out m");
}

TEST(Untimed, OvertakingAndCyclesNameTheirEvents) {
  const auto chart = [](std::string_view sends, std::string_view receives) {
    return fmt::format("msc m; p: {}\nq: {} endmsc;", sends, receives);
  };
  const char* const sends = "out a to q; out b to q;";
  EXPECT_EQ(verdict_on(chart(sends, "in a from p; in b from p;"), "fifo"), Verdict::holds);
  EXPECT_EQ(verdict_on(chart(sends, "concurrent; in b from p; in a from p; endconcurrent;"), "fifo"), Verdict::holds);
  EXPECT_THAT(lines_of(answer_to(chart(sends, "in b from p; in a from p;"), "fifo").evidence.at(0)),
              ElementsAre(2, 2, 1, 1));
  EXPECT_EQ(
      verdict_on(chart("concurrent; out a to q; out b to q; endconcurrent;", "in a from p; in b from p;"), "fifo"),
      Verdict::fails);
  EXPECT_EQ(
      answer_to(chart("in b from q; out a to q;", "in a from p; out b to p;"), "acyclic").evidence.at(0).places.size(),
      4);
  EXPECT_EQ(verdict_on(chart(sends, "in b from p; in a from p;"), "acyclic"), Verdict::holds);
}

}  // namespace
}  // namespace taut::test
