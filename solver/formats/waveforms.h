// A schedule of logical clocks as a table, as a value change dump, and as a picture.
#pragma once

#include "base/answer.h"
#include "formats/pictures/canvas.h"

namespace taut {

// `clocks` may hold empty names, which are left out. The evidence has the steps, and the figure `loop` if they repeat.
std::string waveform_table(const std::vector<std::string>& clocks, const Evidence& schedule);
// Step n is high from time 2n - 1 to 2n.
std::string waveform_dump(const std::vector<std::string>& clocks, const Evidence& schedule);
// Throws InputError beyond 200,000 clocks times steps.
Panel waveform_picture(const std::vector<std::string>& clocks, const Evidence& schedule);

}  // namespace taut
