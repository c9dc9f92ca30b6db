// A schedule of logical clocks as a table, and as a value change dump.
#pragma once

#include "evidence/untyped.h"

namespace taut::write {

using Waveforms = std::vector<std::pair<std::string_view, std::vector<bool>>>;
Waveforms waveforms_of(const std::vector<std::string>& clocks, const evidence::Evidence& schedule);

// `clocks` may hold empty names, which are left out. The evidence has the steps, and the figure `loop` if they repeat.
std::string waveform_table(const std::vector<std::string>& clocks, const evidence::Evidence& schedule);
// Step n is high from time 2n - 1 to 2n.
std::string waveform_dump(const std::vector<std::string>& clocks, const evidence::Evidence& schedule);
}  // namespace taut::write
