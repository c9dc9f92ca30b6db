#include "formats/waveforms.h"

#include <fmt/format.h>

namespace taut {
namespace {

using Waveforms = std::vector<std::pair<std::string_view, std::vector<bool>>>;

Waveforms waveforms_of(const std::vector<std::string>& clocks, const Evidence& schedule) {
  Waveforms waveforms;
  std::map<std::string_view, std::size_t> rows;
  for (const std::string& clock : clocks) {
    if (clock.empty()) continue;
    rows[clock] = waveforms.size();
    waveforms.emplace_back(clock, schedule.steps.size());
  }
  for (std::size_t step = 0; step < schedule.steps.size(); ++step) {
    for (const std::string& clock : schedule.steps[step]) waveforms[rows.at(clock)].second[step] = true;
  }
  return waveforms;
}

}  // namespace

std::string waveform_table(const std::vector<std::string>& clocks, const Evidence& schedule) {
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

std::string waveform_dump(const std::vector<std::string>& clocks, const Evidence& schedule) {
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

Panel waveform_picture(const std::vector<std::string>& clocks, const Evidence& schedule) {
  constexpr int kStep = 28;
  constexpr int kRow = 26;
  constexpr std::size_t kMostCells = 200'000;
  if (clocks.size() * schedule.steps.size() > kMostCells)
    throw InputError({}, "a picture takes at most 200000 clocks times steps");
  const Waveforms waveforms = waveforms_of(clocks, schedule);
  const int steps = static_cast<int>(schedule.steps.size());
  const int bottom = kRow * (static_cast<int>(waveforms.size()) + 1);
  Canvas canvas;
  for (int step = 1; step <= steps; ++step) {
    canvas.line({{(step * kStep) - (kStep / 2), 14}, {(step * kStep) - (kStep / 2), bottom - 10}}, {Ink::faint, true});
    if (step < 1000 || step % 2 == 0)
      canvas.text({(step * kStep) - (kStep / 2), 10}, std::to_string(step), Ink::plain, Canvas::Anchor::middle);
  }
  for (int y = 10; const auto& [clock, ticks] : waveforms) {
    canvas.text({-8, y += kRow}, clock, Ink::plain, Canvas::Anchor::end);
    std::vector<Spot> wave{{0, y}};
    for (int step = 0; step < steps; ++step) {
      const int x = (step * kStep) + (kStep / 4);
      if (ticks[step]) wave.insert(wave.end(), {{x, y}, {x, y - 14}, {x + (kStep / 2), y - 14}, {x + (kStep / 2), y}});
    }
    wave.push_back({steps * kStep, y});
    canvas.line(wave, {Ink::timing});
  }
  if (const auto loop = schedule.figures.find("loop"); loop != schedule.figures.end()) {
    const int x = (std::stoi(loop->second) - 1) * kStep;
    canvas.arrow({{steps * kStep, bottom - 10}, {steps * kStep, bottom + 6}, {x, bottom + 6}, {x, bottom - 10}},
                 {Ink::changed});
    canvas.text({(steps * kStep) + 8, bottom + 8}, "for ever", Ink::changed);
  }
  return std::move(canvas).panel();
}

}  // namespace taut
