#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "generators/sets.h"

namespace taut::generators {
namespace {

struct Exchange {
  std::string name;
  char asker = 'p';
  char answerer = 'q';
  std::string round_trip;
  std::string before{};  // statements of the asker
  std::string after{};
};

std::string chart_of(const Exchange& exchange) {
  return fmt::format(
      "msc {0};\n{1}: {4}label asked; out ask to {2}; in answer from {2}; time asked {3}; {5}\n"
      "{2}: in ask from {1}; out answer to {1};\nendmsc;\n",
      exchange.name, exchange.asker, exchange.answerer, exchange.round_trip, exchange.before, exchange.after);
}

class TangleWriter {
 public:
  explicit TangleWriter(const Recipe& recipe) : recipe_(recipe), random_(recipe.seed) {}

  // A, then inner nodes that may go back to any inner node, then Z. The span from A to Z and the timers cross them all.
  std::string write() && {
    const std::size_t inner = std::max<std::size_t>(recipe_.size, 3) - 2;
    const std::string span =
        random_.percent(70)
            ? fmt::format("{} Z {}; ", random_.percent(70) ? "top bottom" : "bottom top", set(random_.between(6, 24)))
            : "";
    graph_ += fmt::format("A: reference first {}connect N0;\n", span);
    std::string start;
    std::string end;
    for (const char* const timer : {"p: starttimer S", "q: starttimer T"}) {
      if (random_.percent(50)) continue;
      start += fmt::format("{} [{}]; ", timer, random_.between(4, 24));
      end += fmt::format("{}: {} {}; ", timer[0], random_.percent(70) ? "stoptimer" : "timeout", timer[14]);
    }
    add_chart("first", start);
    for (std::size_t node = 0; node < inner; ++node) add_inner(node, inner, start.find("r T") != std::string::npos);
    add_chart("last", end);
    return fmt::format("msc main;\ninitial connect A;\n{}Z: reference last connect F;\nF: final;\nendmsc;\n{}", graph_,
                       charts_);
  }

 private:
  std::string set(std::int64_t value) {
    Recipe own = recipe_;
    own.pieces = 1 + random_.below(recipe_.pieces);
    std::string text = set_around(random_, value, {1 + (value / 3), 0}, own);
    return random_.percent(10) ? fmt::format("[{},inf)", value) : text;
  }

  void add_chart(const std::string& name, const std::string& timers) {
    const auto [asker, answerer] = random_.two_below(3);
    const auto letter = [](std::size_t index) { return static_cast<char>('p' + index); };
    const std::string delay = set(random_.between(0, 4));
    if (random_.percent(60)) {
      charts_ += chart_of({name, letter(asker), letter(answerer), delay, "", timers});
    } else {
      charts_ += fmt::format(
          "msc {0};\n{1}: label sent; out note to {2};\n{2}: in note from {1}; time sent {3};\n{4}\nendmsc;\n", name,
          letter(asker), letter(answerer), delay, timers);
    }
  }

  void add_inner(std::size_t node, std::size_t count, bool may_restart) {
    const auto name_of = [&](std::size_t index) { return index < count ? fmt::format("N{}", index) : "Z"; };
    std::string clauses;
    if (random_.percent(20)) clauses += fmt::format("time {}; ", set(3));
    if (random_.percent(25)) clauses += fmt::format("bottom top {} {}; ", name_of(node + 1), set(1));
    std::string next = name_of(node + 1);
    if (random_.percent(60)) {
      const std::string other = name_of(random_.below(count + 1));
      next += ", " + other;
      if (random_.percent(25)) clauses += fmt::format("bottom top {} {}; ", other, set(1));
    }
    const char* const prefix = std::array{"", "", "", "", "opt ", "loop <1,2> "}[random_.below(6)];
    graph_ += fmt::format("{}: reference {}c{} {}connect {};\n", name_of(node), prefix, node, clauses, next);
    add_chart(fmt::format("c{}", node),
              may_restart && random_.percent(40) ? fmt::format("q: starttimer T [{}];", random_.between(4, 12)) : "");
  }

  const Recipe& recipe_;
  Random random_;
  std::string graph_;
  std::string charts_;
};

}  // namespace

std::string protocol_graph(const Recipe& recipe) {
  constexpr std::size_t kNodesEach = 5;
  Random random(recipe.seed);
  const std::size_t count = std::max<std::size_t>(1, recipe.size / kNodesEach);
  std::string graph = "msc main;\ninitial connect Open0;\n";
  std::string charts;
  for (std::size_t index = 0; index < count; ++index) {
    const auto [asker, answerer] = random.two_below(std::clamp<std::size_t>(recipe.instances, 2, 26));
    const auto add = [&](const char* part, const std::string& before, const std::string& after) {
      const std::string round_trip = set_around(random, random.between(2, 10), {3, 1}, recipe);
      charts += chart_of({fmt::format("{}{}", part, index), static_cast<char>('a' + asker),
                          static_cast<char>('a' + answerer), round_trip, before, after});
    };
    const std::string restart = fmt::format("starttimer Guard [{}]; ", random.between(30, 40));
    add("open", "", restart);
    add("retry", "", restart);
    add("fast", "", "");
    add("slow", "", "");
    add("close", "", "stoptimer Guard;");
    graph += fmt::format(
        "Open{0}: reference open{0} connect Retry{0};\nRetry{0}: reference retry{0} connect Retry{0}, Fast{0};\n"
        "Fast{0}: reference fast{0} top bottom Close{0} [0,{1}]; connect Slow{0}, Close{0};\n"
        "Slow{0}: reference slow{0} connect Close{0};\nClose{0}: reference close{0} connect {2};\n",
        index, random.between(30, 40), index + 1 < count ? fmt::format("Open{}", index + 1) : "End");
  }
  return graph + "End: final;\nendmsc;\n" + charts;
}

std::string tangled_graph(const Recipe& recipe) { return TangleWriter(recipe).write(); }

}  // namespace taut::generators
