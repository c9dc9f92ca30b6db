// Evidence about one route. A short route is solved again as a network. A long one is solved again by squaring the
// relations of its repeated legs, and its conflict is found by leaving out one written set after another.
//
// A checker then replays the route with arithmetic of its own. For a long route nothing else stands behind the answer,
// so these functions throw Undecided unless that succeeds.
#pragma once

#include "msg/building/route.h"

namespace taut::msg {

// Of a route from the start. Nothing if a loop cannot be squared far enough.
std::optional<bool> has_timing(const FlatGraph& graph, const Route& route, Control& control);

// The route has no timing, from its `start` on, after which `rest` follows and nothing of the past matters. Each
// repetition is lowered as far as the conflict allows. The answer is `fails`, with one Contradiction.
evidence::TimedAnswer explain_route(const FlatGraph& graph, const Route& start, Route rest, const Options& options,
                                    Control& control);

// The route is a run that has a timing. The answer is `holds`.
evidence::TimedAnswer show_run(const FlatGraph& graph, const Route& route, const Options& options, Control& control);

}  // namespace taut::msg
