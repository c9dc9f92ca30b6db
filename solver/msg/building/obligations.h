// What a path has opened and a run must close: timers, spans, links and timed references.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

// Each list is sorted.
struct Obligations {
  std::vector<msc::Slot> open{};
  std::vector<msc::Slot> owed{};  // those that have been open since some moment that the caller chooses

  void pass(const FlatNode& node, const msc::Rules& rules);
  friend auto operator<=>(const Obligations&, const Obligations&) = default;
};

}  // namespace taut::msg
