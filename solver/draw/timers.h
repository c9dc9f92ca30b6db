// Which events of a scene end which starts of timers.
//
// In a chart with frames that depends on the path, so the starts that may be running are followed through the frames.
// Two passes are enough: the first finds all that a round of each loop hands on to the next.
#pragma once

#include "draw/scene.h"

namespace taut::draw {

// For each item that starts a timer, the stops, timeouts and restarts that can be the next event of that timer.
std::map<std::size_t, std::vector<std::size_t>> ends_of_timers(const Scene& scene);

// Gives each timer a lane beside its instance, and each of its events the start that it hangs from.
void place_timers(Scene& scene);

}  // namespace taut::draw
