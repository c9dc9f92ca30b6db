#include "draw/waveforms.h"
#include "base/limits.h"

namespace taut::draw {

Panel waveform_picture(const std::vector<std::string>& clocks, const evidence::ClockSchedule& schedule) {
  constexpr int kStep = 28;
  constexpr int kRow = 26;
  limit("picture-cells").check(clocks.size() * schedule.steps.size());
  const write::Waveforms waveforms = write::waveforms_of(clocks, schedule);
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
  if (schedule.loop) {
    const int x = static_cast<int>(*schedule.loop) * kStep;
    canvas.arrow({{steps * kStep, bottom - 10}, {steps * kStep, bottom + 6}, {x, bottom + 6}, {x, bottom - 10}},
                 {Ink::changed});
    canvas.text({(steps * kStep) + 8, bottom + 8}, "for ever", Ink::changed);
  }
  return std::move(canvas).panel();
}

}  // namespace taut::draw
