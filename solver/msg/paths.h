// The baseline for graphs: every path by itself, as a network, with loops unfolded only so often.
//
// Paths are listed in batches, each path a parallel task. What it refutes is refuted; it proves something about all
// paths only if none was cut short.
#pragma once

#include "msg/flat.h"

namespace taut {

// Without `--depth`, a path may close this many loops.
inline constexpr std::uint32_t kUsualUnfolding = 3;

Answer check_all_paths_in_turn(const FlatGraph& graph, const Settings& settings, Control& control);
Answer check_some_run_in_turn(const FlatGraph& graph, const Settings& settings, Control& control);
// With `unknown`, the values are those that the listed runs show, and so may be too few.
Tightening tighten_runs_in_turn(const FlatGraph& graph, const Settings& settings, Control& control);

}  // namespace taut
