#include "draw/rounds.h"

namespace taut::draw {
namespace {

class RoundFinder {
 public:
  RoundFinder(Rounds& rounds, const msg::FlatGraph& graph) : rounds_(rounds), graph_(graph) {}

  void add(const std::vector<evidence::Leg<evidence::Node>>& legs) {
    for (const auto& [nodes, times, inner] : legs) {
      const std::size_t index = rounds_.repeats.size();
      const std::size_t first = charts_.size();
      if (times > 1) rounds_.repeats.push_back({first, 0, 1, times});
      add(inner);
      add_nodes(nodes);
      if (times > 1) rounds_.repeats[index].period = charts_.size() - first;
    }
  }

 private:
  // The rounds of an unrolled loop are nodes of their own, which have only their charts and names in common.
  void add_nodes(const msg::Route::Nodes& nodes) {
    std::size_t first = charts_.size();
    for (const evidence::Node node : nodes) {
      rounds_.nodes.push_back(node);
      const msc::OrderedChart* chart = graph_[node].chart;
      if (chart != nullptr && !chart->chart().events.empty()) charts_.emplace_back(chart, graph_[node].name);
    }
    while (first < charts_.size()) {
      const Rounds::Repeat repeat = longest_from(first);
      if (repeat.times > 1) rounds_.repeats.push_back(repeat);
      first += repeat.period * repeat.present;
    }
  }

  [[nodiscard]] Rounds::Repeat longest_from(std::size_t first) const {
    constexpr std::size_t kLongestPeriod = 256;
    constexpr std::size_t kFewestRounds = 3;
    Rounds::Repeat best{first, 1, 1, 1};
    const std::size_t left = charts_.size() - first;
    for (std::size_t period = 1; period <= std::min(kLongestPeriod, left / kFewestRounds); ++period) {
      std::size_t length = period;
      while (length < left && charts_[first + length] == charts_[first + length - period]) ++length;
      const std::size_t times = length / period;
      if (times >= kFewestRounds && times * period > best.present * best.period) best = {first, period, times, times};
    }
    return best;
  }

  Rounds& rounds_;
  const msg::FlatGraph& graph_;
  std::vector<std::pair<const msc::OrderedChart*, std::string_view>> charts_;
};

}  // namespace

Rounds::Rounds(const evidence::Path& path, const msg::FlatGraph& graph) {
  RoundFinder finder(*this, graph);
  if (std::optional<msg::Route::Nodes> all = msg::Route(path).spelled_out(graph)) {
    finder.add({{std::move(*all)}});
  } else {
    finder.add(path.legs);
  }
  if (!path.cycle.empty()) finder.add({{{path.cycle.begin(), path.cycle.end() - 1}, msg::Repetition::kEndless}});
  std::erase_if(repeats, [](const Repeat& repeat) { return repeat.period == 0; });
}

}  // namespace taut::draw
