// A schedule of logical clocks as waveforms.
#pragma once

#include "draw/canvas.h"
#include "write/waveforms.h"

namespace taut::draw {

// Throws InputError if it is too large.
Panel waveform_picture(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule);

}  // namespace taut::draw
