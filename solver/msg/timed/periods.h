// The values of a span around an endless loop, where they are no finite union but repeat with a period.
//
// Nothing in the loop reads the span's start, so a zone may move it later as long as it remembers by how much. If each
// round then comes back to one of finitely many zones, those form a graph with the moves as weights. The weights of its
// paths are ultimately periodic (Chrobak, "Finite automata and unary languages", 1986), and the values are theirs plus
// those that the zones show.
//
// A participant that rests during the loop falls behind too. Moving its last event later with the span's start can only
// lose timings, and forgetting it can only add some. The values are exact if both ways give the same.
#pragma once

#include "msg/timed/periodic_set.h"
#include "msg/timed/runs.h"

namespace taut::msg {

// Of each of these sets, or nothing if one of them is no such span. The graph has no folds.
std::optional<std::vector<PeriodicSet>> periodic_values(const FlatGraph& graph, std::span<const WrittenId> sets,
                                                        explore::Effort effort, Control& control);

}  // namespace taut::msg
