// Checks the solver's proof that every path of a graph has a timing.
//
// The proof gives each place a set of *safe* timings and some *states*, which are sets of timings too. It claims that
// what a path allows at its last place either meets the safe set or includes a state. No state is empty, so the path
// then has a timing. The claim follows by induction from these checks:
//
// - The start, and every other place without slots, has a safe timing or a state.
// - Every arc of the graph takes each safe timing to a safe one, or to a place without slots.
// - Every arc takes each state to a set that meets the safe set, or includes a state.
//
// A bound of a state may be minus infinity. That stands for a number which is low enough, and may be lower after each
// step. So the check puts in one huge number before the step, and a far larger one after it. All other numbers are too
// small to tip a comparison with these, so it would go the same way for any such pair.
//
// In a folded loop, what is safe depends on the rounds that are left, so the proof has no safe sets there. The one at
// its gate is checked by rounds.h. For the states it is an endless loop, which has all of its paths and more.
#pragma once

#include "msg/checking/steps.h"

namespace taut::msg::checking {

struct FixedPoint {
  // A union of systems of bounds. Their points are the positions of a place's slots.
  using Set = std::vector<std::vector<Edge>>;

  struct Entry {
    Place place;
    std::vector<std::uint32_t> next{};  // the entries that the arcs of its node lead to
    Set safe{};
    std::vector<Set> states{};
  };

  std::vector<Entry> entries{};  // the first is the start
  Easing easing{};
};

// Whether it was confirmed within the budget. Rejects one that is no proof.
[[nodiscard]] bool confirm_fixed_point(const FlatGraph& graph, const FixedPoint& proof, const Control& control);

}  // namespace taut::msg::checking
