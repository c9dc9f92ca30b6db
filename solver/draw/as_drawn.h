// The scene of a chart as it was drawn: with its frames, guards and counts, and with each event once.
#pragma once

#include "draw/passes.h"
#include "draw/scene.h"
#include "msg/building/specification.h"

namespace taut::draw {

// The diagram is a basic chart, or has frames. `passes` is null if no path is to be marked.
// Throws InputError if the scene is too large.
Scene scene_as_drawn(const msg::Specification& specification, msg::DiagramId id, const Marks& marks,
                     const Passes* passes);

}  // namespace taut::draw
