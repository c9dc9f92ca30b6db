// The values of written sets over all runs of a graph, and single runs that show them.
#pragma once

#include "msg/tightening.h"

namespace taut {

class RunFinder {
 public:
  // The graph and the rules must outlive this. Throws Undecided.
  RunFinder(const FlatGraph& graph, const Rules& rules, Moves::Options options, const Settings& settings,
            Control& control);

  [[nodiscard]] Observed observe(Uses uses) const { return values_on_runs(runs_, uses, control_).values; }
  // A run on which one of these uses of the set can have one of these values.
  std::optional<Route> find(Uses uses, WrittenId written, const IntervalSet& values);

 private:
  std::optional<Route> find_among(const Runs& runs, Uses uses, WrittenId written, const IntervalSet& values);

  Control& control_;
  Effort effort_;
  Automaton automaton_;
  Runs runs_;
  std::array<std::optional<Runs>, 2> plain_runs_;
};

// Of the constraints of all roots, as drawn. Throws Undecided.
std::unique_ptr<Observer> observe_diagrams(const Specification& specification, const Settings& settings,
                                           Control& control);

}  // namespace taut
