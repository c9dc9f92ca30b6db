// The values of written sets over all runs of a graph, and single runs that show them.
#pragma once

#include "explain/forcing.h"
#include "msg/timed/tightening.h"

namespace taut::msg {

// A run through an automaton, with a zone before and after each arc. One arc has the value that was asked for.
struct Passage {
  const Automaton* automaton;
  std::vector<explore::Digraph::ArcIndex> arcs{};
  // Up to that arc, the run so far reaches all of each zone. From it on, all of each zone can go on along the rest.
  std::vector<dbm::Zone> zones{};
  std::size_t site = 0;

  [[nodiscard]] Route route() const { return Route(nodes_along(*automaton, arcs)); }
};

class RunFinder {
 public:
  // The graph and the rules must outlive this. Throws Undecided.
  RunFinder(const FlatGraph& graph, const msc::Rules& rules, Moves::Options options, explore::Effort effort,
            Control& control);

  [[nodiscard]] explain::Observed observe(tcsp::Uses uses) const {
    return values_on_runs(runs_, leaps_, uses, control_).values;
  }
  // A run on which one of these uses of the set can have one of these values. Nothing if the graph has folds.
  std::optional<Passage> find(tcsp::Uses uses, WrittenId written, const IntervalSet& values);

 private:
  std::optional<Passage> find_among(const Runs& runs, tcsp::Uses uses, WrittenId written, const IntervalSet& values);

  Control& control_;
  explore::Effort effort_;
  Automaton automaton_;
  Leaps leaps_;
  Runs runs_;
  std::array<std::optional<Runs>, 2> plain_runs_;
};

// Of the constraints of all roots, as drawn. Throws Undecided.
explain::FindRun find_runs(const Specification& specification, const Options& options, Control& control);

}  // namespace taut::msg
