// A schedule of logical clocks as a table, and as a value change dump.
#pragma once

#include "evidence/clocks.h"

namespace taut::write {

using Waveforms = std::vector<std::pair<std::string_view, std::vector<bool>>>;
Waveforms waveforms_of(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule);

// `clocks` may hold empty names, which are left out.
std::string waveform_table(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule);
// Step n is high from time 2n - 1 to 2n.
std::string waveform_dump(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule);

}  // namespace taut::write
