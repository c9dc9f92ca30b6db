// A schedule of logical clocks as waveforms.
#pragma once

#include "draw/canvas.h"
#include "write/waveforms.h"

namespace taut::draw {

// Throws InputError beyond 200,000 clocks times steps.
Panel waveform_picture(const std::vector<std::string>& clocks, const evidence::Evidence& schedule);

}  // namespace taut::draw
