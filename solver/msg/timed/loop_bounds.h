// How often each loop can go round in a row in any run, by squaring the relation of one round.
//
// A round is every path from the loop's head back to it, inner loops included. The head has one location for each set
// of open timers and spans, so the relation is a matrix. Where it has too many pieces, or an inner loop keeps adding
// some, a zone around them takes their place: the bound then still holds, but may not be reached.
#pragma once

#include "msg/timed/runs.h"
#include "msg/timed/surroundings.h"

namespace taut::msg {

struct LoopRounds {
  std::vector<evidence::LoopBounds::Head> heads;  // of all endless loops, also of those without a bound
  // By a counted loop's place and count, the last round that is used.
  std::map<std::pair<Position, std::uint64_t>, std::uint64_t> furthest;

  // Adds those of a stage, whose vertices from 1 on are these nodes.
  void add(const LoopRounds& stage, std::span<const explore::Digraph::Vertex> nodes);
};

// `used` are the nodes that some run may pass.
LoopRounds count_rounds(const Runs& runs, std::span<const explore::Digraph::Vertex> used,
                        const Surroundings& surroundings, Control& control);

// The loops that are found to have a bound.
evidence::LoopBounds bounded_loops(const FlatGraph& graph, LoopRounds rounds);

}  // namespace taut::msg
