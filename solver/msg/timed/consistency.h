// Whether every path of a graph has a timing.
//
// Most graphs are settled by what is safe (safety.h), and the rest is searched.
//
// The graph falls into blocks between renewal points, which are parallel tasks. A state is all that one path allows at
// the frontier. A path fails when that is empty, so a state with more timings than a known one adds nothing. A block is
// searched in two ways.
//
// The first takes a bound that has fallen in a round of a loop to be minus infinity, much as Karp and Miller write ω
// for a count that grows ("Parallel program schemata", 1969). That only removes timings, and a move maps fewer timings
// to fewer. So if the search ends with no empty state, every real path keeps a timing too. An empty state proves
// nothing here, and is left to the second way.
//
// The second squares the relation of a loop, and so takes 2^k rounds at a time. Each of its states is that of a real
// path, so it finds failures that lie very deep, and never a false one.
#pragma once

#include "msg/checking/fixed_point.h"
#include "msg/timed/automaton.h"

namespace taut::msg {

// Throws Undecided, also if the counts of folds decide in a way that only unrolling would show.
evidence::TimedAnswer check_all_paths(const FlatGraph& graph, const Options& options, Control& control);
// The automaton is for yes or no, and has no fairness. If the control verifies, `holds` goes before its checker.
evidence::TimedAnswer check_all_paths(const Automaton& automaton, const Options& options, Control& control);
// The same with no checker. For `holds` it fills in the proof, if one is wanted. The automaton must outlive that.
evidence::TimedAnswer search_all_paths(const Automaton& automaton, const Options& options, Control& control,
                                       checking::FixedPoint* proof);

}  // namespace taut::msg
