// Pairs each send of a chart with its receive: the k-th with the k-th of the same name, tag, instances and frame.
// What is left over may be one message that crosses the border of a frame.
#pragma once

#include <string_view>

#include "base/control.h"
#include "msg/building/sketch.h"

namespace taut::read::z120 {

struct MessageEnd {
  msc::EventId event;
  msc::InstanceId peer;
  std::string_view name;
  std::string_view tag;
};

// An end that stays alone counts as lost or found, and gets a warning.
void match_messages(std::vector<MessageEnd> ends, msg::Sketch& sketch, msg::Document& document, Control* control);

}  // namespace taut::read::z120
