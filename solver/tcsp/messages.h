// What all the segments on one side of a strip's border say about it.
//
// Passing a message along is serial, but a stretch of segments is a relation between its two borders, and composing
// relations is associative. So a long strip takes three steps, as in a parallel scan: all stretches find their
// relations, the messages pass over whole stretches, and all stretches pass them on inside.
#pragma once

#include "tcsp/strip.h"

namespace taut::tcsp {

// The messages at every border, under one scenario.
struct Messages {
  std::vector<dbm::Zone> from_left;
  std::vector<dbm::Zone> from_right;

  friend bool operator==(const Messages&, const Messages&) = default;
};

// Nothing if the scenario has no solution. The stretches cover the strip in order, and do not change the result.
std::optional<Messages> pass_messages(const Strip& strip, std::span<const Window> stretches, const Scenario& scenario,
                                      Control& control);

}  // namespace taut::tcsp
