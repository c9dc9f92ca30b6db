// Long files of Z.120 read in pieces, against the same read from top to bottom.
#include <fmt/format.h>

#include <random>

#include "read/z120.h"
#include "support/answers.h"

namespace taut::test {
namespace {

// Mostly plain statements, and now and then one of everything that a piece must not take for granted.
class LongFile {
 public:
  explicit LongFile(std::uint64_t seed) : random_(seed), line_end_(seed % 3 == 0 ? "\r\n" : "\n") {
    add("const D = 3;");
    while (text.size() < 150'000) add_chart(seed % 2 == 0 ? 2500 : 4);
    if (seed % 5 == 4) text.insert(text.find('\n', pick(text.size() - 100)) + 1, pick(2) == 0 ? "?" : "time e0 [1s];");
  }

  std::string text;

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }
  void add(const std::string& line) { text += line + line_end_; }

  void add_chart(std::size_t messages) {
    const std::size_t number = charts_++;
    if (pick(2000) == 0) add(fmt::format("const C{} = 1;", number));
    if (pick(20) == 0) add(fmt::format("/*{0}msc hidden;{0}q: action a; endmsc; // */", line_end_));
    add(fmt::format("msc c{};", number));
    if (number > 0 && pick(10) == 0) {
      add(fmt::format("initial connect A; A: reference c{} seq opt c0 time [0,9]; connect Z; Z: final;", number - 1));
    } else {
      for (std::size_t message = 0; message < messages; ++message) add_message(message, messages > 100 ? 1500 : 30);
    }
    add("endmsc;");
  }

  void add_message(std::size_t number, std::size_t rarity) {
    const std::size_t from = pick(3 + (number / 400));
    const std::string gap = pick(4) == 0 ? line_end_ : " ";
    add(fmt::format("p{}: label e{};{}out m{} to r;", from, number, gap, number % 50));
    if (pick(9) == 0) add(fmt::format("starttimer T{} [D]; require stopped;", pick(3)));
    if (pick(9) == 0) add("label unused; action 'é'; out n to nobody;");
    const std::size_t oddity = pick(rarity);
    if (oddity == 0) add("all: alt begin; r: action a; all: alt; r: action b; all: alt end;");
    if (oddity == 1) add("all: condition idle;");
    if (oddity == 2) add("concurrent; action a;" + line_end_ + "label u; action b; endconcurrent; time [0,4];");
    if (oddity == 3) add(fmt::format("create x{0}; x{0}: instance; action born after e0; endinstance;", number));
    if (pick(12) == 0) add(fmt::format("/*{0}label fake; out fake to r;{0}*/", line_end_));
    add(fmt::format("r: in m{} from p{};{}time e{} [0,{}];", number % 50, from, gap, number, pick(5) == 0 ? "X" : "9"));
  }

  std::mt19937_64 random_;
  std::string line_end_;
  std::size_t charts_ = 0;
};

class Dump {
 public:
  Dump(std::string_view text, Control* control) {
    try {
      add(read::read_z120({text, control}, {{"X", "7"}, {"Y", "1"}}));
    } catch (const InputError& error) {
      note("refused", error.position, error.what());
    }
  }

  Strings lines;

 private:
  static std::string spell(Position position) { return fmt::format("{}:{}", position.line, position.column); }
  static std::string spell(std::string_view text) { return std::string(text); }
  static std::string spell(std::uint64_t number) { return std::to_string(number); }

  template <class... Fields>
  void note(const Fields&... fields) {
    lines.push_back(((spell(fields) + " ") + ...));
  }

  void add(const msg::Document& document) {
    for (const std::string& instance : document.declarations.instances) note(instance);
    for (const auto& [name, instance, has_duration] : document.declarations.timers)
      note(name, instance, has_duration ? "timed" : "");
    for (const Written& item : document.declarations.written) {
      note(item.position, item.offset, item.length, to_string(item.given), item.name, item.requirement,
           static_cast<unsigned>(item.kind), static_cast<unsigned>(item.role));
    }
    for (const msc::Link& link : document.declarations.links) note("link", link.written);
    for (const Remark& warning : document.warnings) note(warning.position, warning.text);
    for (const Remark& slip : document.slips) note(slip.position, slip.text);
    for (const msg::DiagramId root : document.roots) note("root", root);
    for (const msg::Diagram& diagram : document.diagrams) {
      note(diagram.name, diagram.position, diagram.body.index());
      if (const auto* chart = std::get_if<msc::Chart>(&diagram.body)) add(*chart);
      if (const auto* graph = std::get_if<msg::Graph>(&diagram.body)) add(*graph);
    }
  }

  void add(const msc::Chart& chart) {
    for (const msc::Event& event : chart.events)
      note(event.instance, event.step, event.position, event.name, event.partner, event.timer, event.duration);
    for (const auto& [written, event, other] : chart.constraints) note(written, event, other);
    for (const auto& [earlier, later] : chart.connections) note("before", earlier, later);
    for (const auto& [earlier, later] : chart.creations) note("creates", earlier, later);
    for (const auto& [written, coregion] : chart.lengths) note("length", written, coregion.front());
    for (const auto& [link, act, event] : chart.links) note("end", link, event);
  }

  void add(const msg::Graph& graph) {
    for (const msg::Graph::Node& node : graph.nodes) note(node.name, node.position, node.target, node.ended.size());
    for (const msg::Graph::Clause& clause : graph.clauses) note("clause", clause.written, clause.node);
    for (const msc::LinkId link : graph.links) note("link", link);
  }
};

TEST(ReadAhead, GivesTheDocumentOrTheErrorOfAPlainReading) {
  std::map<bool, std::uint64_t> refusals;
  for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
    SCOPED_TRACE(seed);
    const LongFile file(seed);
    Control control({.threads = seed % 4 < 2 ? 1U : 4U});
    const Strings plain = Dump(file.text, nullptr).lines;

    const Strings shared = Dump(file.text, &control).lines;

    const auto [first, second] = std::ranges::mismatch(plain, shared);
    ASSERT_EQ(first == plain.end() ? "" : *first, second == shared.end() ? "" : *second);
    ++refusals[plain.front().starts_with("refused")];
  }
  EXPECT_GT(refusals[true], 0);
  EXPECT_GT(refusals[false], 3 * refusals[true]);
}

}  // namespace
}  // namespace taut::test
