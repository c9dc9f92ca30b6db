#include "msg/timed/paths.h"

#include "msg/timed/runs.h"
#include "msg/timed/witness.h"

namespace taut::msg {
namespace {

// The first path without a timing, or the first run with one.
std::optional<Route> find_path(const FlatGraph& graph, PathList& list, bool timed, const Options& options,
                               Control& control) {
  const msc::Rules rules = graph.specification().rules();
  for (auto batch = list.next_batch(); !batch.empty(); batch = list.next_batch()) {
    std::vector<char> found(batch.size());
    control.workers().for_each(batch.size(), [&](std::size_t index) {
      control.check();
      if (timed && !graph[batch[index].back()].is_final) return;
      const msc::Timing timing = timing_of(graph, rules, batch[index]);
      tcsp::require_room(timing.problem.network);
      found[index] =
          static_cast<char>(tcsp::find_scenario(timing.problem.network, control, options.method).has_value() == timed);
    });
    if (const auto first = std::ranges::find(found, 1); first != found.end())
      return Route(batch[first - found.begin()]);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Route::Nodes> PathList::next_batch() {
  constexpr std::size_t kBatch = 256;
  std::vector<Route::Nodes> batch;
  while (!stack_.empty() && batch.size() < kBatch) {
    const Branch branch = stack_.back();
    stack_.pop_back();
    path_.resize(branch.length);
    path_.push_back(branch.node);
    const std::size_t before = stack_.size();
    for (const explore::Digraph::ArcIndex arc : graph_.shape().leaving(branch.node)) {
      const std::uint32_t depth = branch.depth + (graph_.shape().is_back(arc) ? 1 : 0);
      was_cut_ = was_cut_ || depth > depth_;
      if (depth <= depth_) stack_.push_back({graph_.shape().arcs()[arc].to, depth, path_.size()});
    }
    if (stack_.size() == before) batch.push_back(path_);
  }
  return batch;
}

std::optional<evidence::TimedAnswer> PathList::doubt() const {
  if (!was_cut_) return std::nullopt;
  return evidence::TimedAnswer::unknown({.doubt = Doubt::paths_cut, .number = depth_});
}

evidence::TimedAnswer check_all_paths_in_turn(const FlatGraph& graph, const Options& options, Control& control) {
  PathList list(graph, options);
  std::optional<Route> route = find_path(graph, list, false, options, control);
  if (!route) return list.doubt().value_or(evidence::TimedAnswer());
  return explain_route(graph, {}, std::move(*route), options, control);
}

evidence::TimedAnswer check_some_run_in_turn(const FlatGraph& graph, const Options& options, Control& control) {
  PathList list(graph, options);
  if (const std::optional<Route> route = find_path(graph, list, true, options, control))
    return show_run(graph, *route, options, control);
  return list.doubt() ? *list.doubt() : explain_no_run(graph, options, control);
}

evidence::Tightening tighten_runs_in_turn(const FlatGraph& graph, const Options& options, Control& control) {
  const msc::Rules rules = graph.specification().rules();
  evidence::Tightening result{{}, std::vector<IntervalSet>(rules.bounds.sets.size())};
  bool has_run = false;
  std::mutex mutex;
  PathList list(graph, options);
  for (auto batch = list.next_batch(); !batch.empty(); batch = list.next_batch()) {
    control.workers().for_each(batch.size(), [&](std::size_t index) {
      control.check();
      if (!graph[batch[index].back()].is_final) return;
      const tcsp::Problem problem = timing_of(graph, rules, batch[index]).problem;
      tcsp::Targets targets;
      for (const tcsp::Use& use : problem.uses) targets.add(use.pair, rules.bounds.sets[use.written]);
      tcsp::require_room(problem.network);
      if (!tcsp::tighten(problem.network, targets, control, options.method)) return;
      const std::scoped_lock lock(mutex);
      has_run = true;
      for (std::size_t use = 0; use < targets.size(); ++use) {
        IntervalSet& values = result.values[problem.uses[use].written];
        values = values | targets.values[use];
        tcsp::record_use(result.uses, problem.uses[use], targets.values[use]);
      }
    });
  }
  if (list.doubt()) {
    result.answer = *list.doubt();
  } else if (!has_run) {
    result.answer = explain_no_run(graph, options, control);
  }
  return result;
}

}  // namespace taut::msg
