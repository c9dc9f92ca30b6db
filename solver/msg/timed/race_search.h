// Finds the races of a graph that is read in causal order.
//
// Two events of one chart are asked about in the network of their move, between the zones of the runs. For events of
// two nodes, the time of the earlier is carried forward beside the frontier until no later receive can undercut it.
#pragma once

#include "msg/timed/runs.h"

namespace taut::msg {

struct Race {
  // A visit of an event.
  struct Occurrence {
    std::size_t step = 0;  // into `path`
    msc::EventId event;
  };

  const msc::Event* earlier;
  const msc::Event* later;
  // A path on which they swap, if one is known. Where it is long, it starts and ends where nothing is open.
  Route::Nodes path{};
  bool is_cut_before = false;
  bool is_cut_after = false;
  std::array<Occurrence, 2> occurrences{};
};

struct Races {
  std::map<std::pair<Position, Position>, Race> found;
  std::optional<std::uint32_t> unfinished_after;  // depth, if there may be more
};

// With `candidates`, only those are looked for, and each gets a path.
Races find_races(const FlatGraph& graph, const msc::Rules& rules, const Races* candidates, Reachable::Shortcut shortcut,
                 explore::Effort effort, Control& control);

}  // namespace taut::msg
