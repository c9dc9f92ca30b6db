// The nodes of a path that are worth drawing, and the repetitions among its charts.
#pragma once

#include "msg/building/route.h"

namespace taut::draw {

struct Rounds {
  // Counted in the charts of `nodes` that have events.
  struct Repeat {
    std::size_t first;
    std::size_t period;
    std::size_t present;  // how many of its rounds `nodes` has: all, or one
    std::uint64_t times;  // Repetition::kEndless for a cycle
  };

  // Spells the path out or, where that is too long, has each leg once.
  Rounds(const evidence::Path& path, const msg::FlatGraph& graph);
  explicit Rounds(msg::Route::Nodes charts) : nodes(std::move(charts)) {}

  msg::Route::Nodes nodes;
  std::vector<Repeat> repeats;  // by their beginnings, and outer ones first
};

}  // namespace taut::draw
