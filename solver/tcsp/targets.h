// What the solvers of networks share.
#pragma once

#include "base/network.h"
#include "dbm/zone.h"

namespace taut::tcsp {

// Differences whose values are wanted. `values` starts as the values in question, and only ever shrinks.
struct Targets {
  std::vector<Pair> pairs;
  std::vector<IntervalSet> values;

  void add(Pair pair, IntervalSet in_question) {
    pairs.push_back(pair);
    values.push_back(std::move(in_question));
  }
  [[nodiscard]] std::size_t size() const { return pairs.size(); }
};

// The finite ones among a scenario's bounds.
std::vector<Edge> edges_of(const Scenario& scenario);

// The closure of the constraints' hulls, unless it is empty.
std::optional<dbm::Zone> close_hulls(const Network& network, Control& control);

}  // namespace taut::tcsp
