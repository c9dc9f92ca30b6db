// The properties that ignore time. Each covers all roots, and gives evidence where it fails.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

// These two are about each basic chart that the graph reaches.
evidence::TimedAnswer check_acyclic(const FlatGraph& graph, Control& control);
evidence::TimedAnswer check_fifo(const FlatGraph& graph, Control& control);

// Linear in the graph.
evidence::TimedAnswer check_deadlock_free(const FlatGraph& graph, Control& control);
evidence::TimedAnswer check_livelock_free(const FlatGraph& graph, Control& control);

// One backward search for each instance.
evidence::TimedAnswer check_local_choice(const FlatGraph& graph, Control& control);

// A cycle leaves a message unanswered exactly if some set of instances holds its receiver but not its sender, and no
// message of the cycle leaves that set (Alur and Yannakakis, 1999). The search branches over such sets, so it is
// exponential in the instances at worst, and never lists cycles.
evidence::TimedAnswer check_bounded(const FlatGraph& graph, Control& control);

// Runs some of these on each root.
using UntimedCheck = evidence::TimedAnswer (*)(const FlatGraph&, Control&);
evidence::TimedAnswer check_untimed(const Specification& specification, std::span<const UntimedCheck> checks,
                                    Control& control);

// Each basic chart that can be reached, once.
std::vector<explore::Digraph::Vertex> first_uses_of_charts(const FlatGraph& graph);
// Throws Undecided if a message has its ends in two charts.
void require_whole_messages(const FlatGraph& graph);

}  // namespace taut::msg
