#include "write/waveforms.h"

#include <fmt/format.h>

namespace taut::write {

Waveforms waveforms_of(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule) {
  Waveforms waveforms;
  for (std::size_t clock = 0; clock < clocks.size(); ++clock) {
    if (clocks[clock].empty()) continue;
    std::vector<bool>& ticks = waveforms.emplace_back(clocks[clock], std::vector<bool>()).second;
    for (const std::vector<bool>& step : schedule.steps) ticks.push_back(step[clock]);
  }
  return waveforms;
}

std::string waveform_table(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule) {
  std::size_t width = 0;
  for (const std::string& clock : clocks) width = std::max(width, clock.size());
  std::string text;
  for (const auto& [clock, ticks] : waveforms_of(clocks, schedule)) {
    text += fmt::format("{:<{}} ", clock, width);
    for (std::size_t step = 0; step < ticks.size(); ++step)
      text.append(step % 10 == 0 ? " " : "").append(ticks[step] ? "x" : ".");
    text += '\n';
  }
  return text;
}

std::string waveform_dump(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule) {
  const Waveforms waveforms = waveforms_of(clocks, schedule);
  std::string text = "$timescale 1 ns $end\n$scope module clocks $end\n";
  std::string start = "$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n";
  for (std::size_t row = 0; row < waveforms.size(); ++row) {
    text += fmt::format("$var wire 1 c{} {} $end\n", row, waveforms[row].first);
    start += fmt::format("0c{}\n", row);
  }
  text += start + "$end\n";
  for (std::size_t time = 1; time <= 2 * schedule.steps.size(); ++time) {
    text += fmt::format("#{}\n", time);
    for (std::size_t row = 0; row < waveforms.size(); ++row) {
      if (waveforms[row].second[(time - 1) / 2]) text += fmt::format("{}c{}\n", time % 2, row);
    }
  }
  return text;
}

}  // namespace taut::write
