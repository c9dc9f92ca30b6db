// One diagram while it is read, with its timing still beside its events, and how that timing becomes constraints.
#pragma once

#include <map>

#include "msg/sketch.h"

namespace taut::sequence {

enum class Block : std::uint8_t {
  plain,     // only groups what it holds
  alt,       // with one operand it is optional
  critical,  // the same, but not optional
  par,
  loop,
  leave,
};

struct Timed {
  std::uint32_t stretch;  // counts the borders of frames above it
  WrittenId after{};
  WrittenId delay{};
  bool follows_at_once = false;
};
struct End {
  std::string_view label;
  Position position;
  bool is_receipt;
};
struct Span {
  WrittenId written;
  End from;
  End to;
  bool is_mark = false;  // which has no direction
};
struct Open {
  Block block;
  Position position;
  FrameId frame{};
};
struct Draft {
  Position position{};
  Sketch sketch{};
  std::vector<Timed> timed{};  // by event
  std::vector<Open> blocks{};
  std::vector<std::uint32_t> frame_steps{};
  std::map<std::string_view, std::vector<EventId>> labels{};
  std::vector<Span> spans{};
  ScopeId scope = Sketch::kWhole;
  std::uint32_t step = 0;
  std::uint32_t stretch = 0;
  EventId last{};  // the first event of the newest message, or the newest event of a timer
  WrittenId pause{};
};

// Adds the finished diagram to the document. Throws InputError.
void add_draft(Document& document, Draft draft);

}  // namespace taut::sequence
