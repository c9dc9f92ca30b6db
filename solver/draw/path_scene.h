// The scene of a path: its charts below each other, with the sets that apply on it.
#pragma once

#include "draw/rounds.h"
#include "draw/scene.h"

namespace taut::draw {

// A repetition is drawn once, in a frame with its count. With a timing, whose rounds may all differ, the first and the
// last round are kept, and any in which the chosen deadline has an end. Throws InputError if the scene is too large.
Scene scene_of_path(const msg::FlatGraph& graph, const Rounds& rounds, const Marks& marks,
                    const evidence::Timing* timing);

}  // namespace taut::draw
