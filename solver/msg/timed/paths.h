// The baseline for graphs: every path by itself, as a network, with loops unfolded only so often.
//
// Paths are listed in batches, each path a parallel task. What it refutes is refuted; it proves something about all
// paths only if none was cut short.
#pragma once

#include "msg/building/route.h"

namespace taut::msg {

// Without `--depth`, a path may close this many loops.
inline constexpr std::uint32_t kUsualUnfolding = 3;

// Lists the paths that cannot be made longer within the depth.
class PathList {
 public:
  PathList(const FlatGraph& graph, const Options& options)
      : graph_(graph), depth_(options.depth.value_or(kUsualUnfolding)) {}

  // Empty at the end.
  std::vector<Route::Nodes> next_batch();
  // `unknown`, if a path was cut short.
  [[nodiscard]] std::optional<evidence::TimedAnswer> doubt() const;

 private:
  struct Branch {
    explore::Digraph::Vertex node = 0;
    std::uint32_t depth = 0;
    std::size_t length = 0;
  };

  const FlatGraph& graph_;
  std::uint32_t depth_;
  std::vector<Branch> stack_{1};
  Route::Nodes path_;
  bool was_cut_ = false;
};

evidence::TimedAnswer check_all_paths_in_turn(const FlatGraph& graph, const Options& options, Control& control);
evidence::TimedAnswer check_some_run_in_turn(const FlatGraph& graph, const Options& options, Control& control);
// With `unknown`, the values are those that the listed runs show, and so may be too few.
evidence::Tightening tighten_runs_in_turn(const FlatGraph& graph, const Options& options, Control& control);

}  // namespace taut::msg
