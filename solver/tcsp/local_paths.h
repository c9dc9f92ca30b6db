// The values of differences under a network's hulls, by one short search for each bound.
//
// A path can tighten a bound only if it has less slack than the bound itself has. From a central solution few points
// are that near, however large the network is and whatever its shape. That fails where many bounds are rigid or
// endless, so a sample tells the cost in advance.
#pragma once

#include <variant>

#include "dbm/slack_graph.h"
#include "tcsp/targets.h"

namespace taut::tcsp {

class LocalPaths {
 public:
  // Nothing if the hulls have no solution.
  static std::optional<LocalPaths> of(const Network& network, const Control& control);

  // An estimate of what `tighten` takes. It is a rough one if it is above `most`.
  [[nodiscard]] Work cost(const Targets& targets, Work most);
  void tighten(Targets& targets, Control& control);

 private:
  using Graph = std::variant<dbm::SlackGraph<Ticks>, dbm::SlackGraph<Int128>>;

  LocalPaths(dbm::Weights weights, Graph graph) : weights_(weights), graph_(std::move(graph)) {}

  template <class Word>
  Cut bound(dbm::SlackGraph<Word>& graph, Pair pair, Cut most) const;

  dbm::Weights weights_;
  Graph graph_;
};

}  // namespace taut::tcsp
