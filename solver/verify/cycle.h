// Adds a negative cycle up again. It shares no arithmetic with the solvers, and runs in release builds too.
//
// If every point is left as often as it is entered, the differences of the edges add up to exactly 0 in any timing. So
// no timing meets bounds that add up to less than that.
#pragma once

#include "base/network.h"

namespace taut::verify {

// An edge, and the constraint that it is said to be a bound of.
struct CitedEdge {
  ConstraintId constraint;
  Edge edge;
};

// Which bounds of a constraint with several intervals a cycle may use.
enum class Ends : std::uint8_t {
  outermost,      // those that hold whichever is chosen, so the cycle refutes the network
  of_one_choice,  // those of any interval, so it refutes only that choice
};

// The edges may come in any order. Both throw Undecided with Doubt::rejected, and say what is wrong.
void confirm_cycle(const Scenario& scenario, std::span<const CitedEdge> cycle);
void confirm_cycle(const Network& network, std::span<const CitedEdge> cycle, Ends ends);

}  // namespace taut::verify
