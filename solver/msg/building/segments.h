// Where the events of a sketch fall among its frames.
#pragma once

#include "msg/building/sketch.h"

namespace taut::msg {

// Scope s runs segment 0, frames[s][0], segment 1, frames[s][1], and so on.
struct Segments {
  std::vector<std::vector<FrameId>> frames;
  std::vector<std::uint32_t> of_event;
};

// Keeps the two ends of as many messages and constraints as it can in one segment. Nothing if the instances and
// messages put some frames in contradictory orders.
std::optional<Segments> find_segments(const Sketch& sketch);

}  // namespace taut::msg
