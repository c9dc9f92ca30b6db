// Which events wait for a pause such as `...5 minutes later...`, and what happens where none does.
#include <fmt/format.h>

#include "read/sequence/builder.h"

namespace taut::read::sequence {

void Builder::mark_pause(text::Cursor text) {
  caption();
  in_turn([this, text] {
    const WrittenId earlier = draft_.pause;
    pause(text);
    if (draft_.pause == earlier) return;
    pauses_.newest = std::exchange(draft_.pause, earlier);
    drop_pause("another pause follows this one before any message; write their sum in one");
    draft_.pause = pauses_.newest;
  });
}

// Up to the end of the next row of arrows, each participant that acts waits once.
WrittenId Builder::take_pause(msc::InstanceId instance) {
  return draft_.pause.valid() && pauses_.served.insert(instance).second ? draft_.pause : WrittenId();
}

void Builder::end_pause() {
  draft_.pause = {};
  pauses_.served.clear();
}

void Builder::drop_pause(std::string_view cause) {
  if (draft_.pause.valid() && pauses_.served.empty())
    pauses_.lost.push_back({document_.declarations.written[draft_.pause].position, std::string(cause)});
  end_pause();
}

void Builder::carry_pause_into_frame() {
  if (!pauses_.served.empty()) end_pause();
  pauses_.above_frames.push_back(draft_.pause);
}

void Builder::carry_pause_into_operand() {
  drop_pause("no message follows this pause in a branch; put it directly above the message that waits");
  draft_.pause = pauses_.newest = pauses_.above_frames.back();
}

void Builder::end_pauses_of_frame(bool is_passed_once) {
  drop_pause("no message follows this pause within the frame; put it directly above the message that waits");
  if (!is_passed_once) {
    draft_.pause = pauses_.above_frames.back();
    drop_pause("the frame below this pause may be skipped or repeated; put it directly above the message that waits");
  }
  pauses_.above_frames.pop_back();
}

// A lost pause could make a deadline or a timer pass. A diagram that has neither is only warned.
void Builder::report_lost_pauses() {
  const bool has_stake =
      !draft_.spans.empty() ||
      std::ranges::any_of(draft_.sketch.chart.events, [](const msc::Event& event) { return event.duration.valid(); });
  for (Remark& lost : pauses_.lost) {
    if (has_stake) throw InputError(lost.position, lost.text);
    warn(lost.position, std::move(lost.text));
  }
  if (draft_.pause.valid() && pauses_.served.empty())
    warn(document_.declarations.written[draft_.pause].position, "no message follows this pause, so it demands nothing");
}

}  // namespace taut::read::sequence
