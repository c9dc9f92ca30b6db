// Pairs each send of a chart with its receive: the k-th with the k-th of the same name, tag, instances and frame.
#pragma once

#include <string_view>

#include "msg/sketch.h"

namespace taut::z120 {

struct MessageEnd {
  EventId event;
  InstanceId peer;
  std::string_view name;
  std::string_view tag;
};

// An end that stays alone counts as lost or found, and gets a warning.
void match_messages(std::vector<MessageEnd> ends, Sketch& sketch, Document& document);

}  // namespace taut::z120
