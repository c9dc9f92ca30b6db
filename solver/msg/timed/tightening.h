// The values that each constraint takes in any run of a graph.
//
// Each move is tightened as a network of its own, between a zone that the past reaches and one that the future can
// complete. Where a search did not end, that is done with the certain zones and with the possible ones; if both give
// the same values, those are exact all the same. A move that leaps pass over is tightened within its surrounding.
#pragma once

#include <set>

#include "explain/examples.h"
#include "msg/timed/runs.h"
#include "msg/timed/surroundings.h"

namespace taut::msg {

struct RunValues {
  explain::Observed values;
  std::vector<explore::Digraph::Vertex> passed{};      // by some run, possibly
  tcsp::UseValues uses{};                              // possibly
  std::shared_ptr<const Surroundings> surroundings{};  // that are possible
};

// Of the constraints, or of the requirements.
RunValues values_on_runs(const Runs& runs, const Leaps& leaps, tcsp::Uses uses, Control& control);

// Of all that one move watches, between these zones.
IntervalSet watched_values(const Move& move, const dbm::Federation& past, const dbm::Federation& future,
                           Control& control);

// Adds to `used` the positions of the nodes that some run may pass.
evidence::Tightening tighten_graph(const FlatGraph& graph, const Options& options, std::set<Position>& used,
                                   Control& control);

}  // namespace taut::msg
