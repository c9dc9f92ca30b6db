#include "msg/timed/staged.h"

#include "msg/timed/consistency.h"
#include "msg/timed/loop_bounds.h"
#include "msg/timed/tightening.h"

namespace taut::msg {
namespace {

// Whether `solve` succeeds in every stage. Together they get the work of one search.
template <class Solve>
bool in_all_stages(const FlatGraph& graph, std::span<const Stage> stages, Options options, Control& control,
                   Solve solve) {
  if (stages.empty()) return false;
  options.most_work = effort_for(options, control).work / stages.size();
  std::atomic<bool> has_failed = false;
  control.workers().for_each(stages.size(), [&](std::size_t index) {
    if (has_failed) return;
    const auto& [nodes, entry, exit] = stages[index];
    try {
      if (!solve(index, FlatGraph(graph, nodes, entry, exit), options)) has_failed = true;
    } catch (const Stopped&) {
      throw;
    } catch (const Undecided& undecided) {
      if (undecided.reason.doubt == Doubt::rejected) throw;
      has_failed = true;
    }
  });
  return !has_failed;
}

// The locations at a stage's exit. The stages are cut by what a run must close, so this is where it shows if a path
// holds anything else, such as a message on its way. There are none then.
std::vector<Automaton::Location> exits_of(const Automaton& automaton) {
  std::vector<Automaton::Location> exits;
  for (Automaton::Location location = 0; location < automaton.shape().size(); ++location) {
    if (automaton.is_final(location)) exits.push_back(location);
  }
  if (!std::ranges::all_of(exits, [&](Automaton::Location exit) { return automaton.slots(exit).empty(); })) return {};
  return exits;
}

struct StageValues {
  std::vector<std::pair<WrittenId, IntervalSet>> values;
  tcsp::UseValues uses;
  std::vector<Position> used;
  LoopRounds rounds;
};

std::optional<StageValues> tighten_stage(const FlatGraph& stage, bool has_exit, const Options& options,
                                         Control& control) {
  const msc::Rules rules = stage.specification().rules();
  Automaton automaton(stage, rules, {}, true, control);
  const Leaps leaps(automaton, control);
  const Runs runs(automaton, Reachable::Shortcut::limit, effort_for(options, control), control);
  const auto is_reached = [&](Automaton::Location exit) { return !runs.past().certain[exit].empty(); };
  if (runs.future().certain.front().empty() || (has_exit && std::ranges::none_of(exits_of(automaton), is_reached)))
    return std::nullopt;
  RunValues found = values_on_runs(runs, leaps, &tcsp::Problem::uses, control);
  if (found.values.doubt) return std::nullopt;
  StageValues result{{}, std::move(found.uses), {}, count_rounds(runs, found.passed, *found.surroundings, control)};
  for (std::size_t id = 0; id < found.values.certain.size(); ++id) {
    if (!found.values.certain[id].empty()) result.values.emplace_back(id, std::move(found.values.certain[id]));
  }
  for (const explore::Digraph::Vertex node : found.passed) result.used.push_back(stage[node].position);
  return result;
}

}  // namespace

std::vector<Stage> stages_for_threads(const FlatGraph& graph) {
  constexpr std::size_t kFewestNodes = 32;
  constexpr std::size_t kFewestStages = 8;
  constexpr std::size_t kMostStages = 256;
  const std::size_t size = graph.shape().size();
  if (size < kFewestNodes * kFewestStages) return {};
  return find_stages(graph, std::max(kFewestNodes, size / kMostStages));
}

std::optional<evidence::Tightening> tighten_in_stages(const FlatGraph& graph, std::span<const Stage> stages,
                                                      const Options& options, std::set<Position>& used,
                                                      Control& control) {
  std::vector<std::optional<StageValues>> found(stages.size());
  const auto tighten = [&](std::size_t index, const FlatGraph& stage, const Options& own) {
    return (found[index] = tighten_stage(stage, stages[index].exit.has_value(), own, control)).has_value();
  };
  if (!in_all_stages(graph, stages, options, control, tighten)) return std::nullopt;
  evidence::Tightening result{{}, std::vector<IntervalSet>(graph.specification().bounds().sets.size())};
  const auto unite = [](IntervalSet& known, IntervalSet& more) {
    known = known.empty() ? std::move(more) : known | more;
  };
  LoopRounds rounds;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    StageValues& own = found[index].value();
    for (auto& [id, values] : own.values) unite(result.values[id], values);
    for (auto& [use, values] : own.uses) unite(result.uses[use], values);
    used.insert(own.used.begin(), own.used.end());
    rounds.add(own.rounds, stages[index].nodes);
  }
  evidence::LoopBounds loops = bounded_loops(graph, std::move(rounds));
  if (!loops.counted.empty() || !loops.heads.empty()) result.answer.evidence.emplace_back(std::move(loops));
  return result;
}

std::optional<evidence::TimedAnswer> check_all_paths_in_stages(const FlatGraph& graph, std::span<const Stage> stages,
                                                               const Options& options, Control& control) {
  std::atomic<bool> is_verified = true;
  const auto check = [&](std::size_t index, const FlatGraph& stage, const Options& own) {
    const msc::Rules rules = stage.specification().rules();
    const Automaton automaton(stage, rules, {.is_yes_or_no = true}, false, control);
    if (stages[index].exit && exits_of(automaton).empty()) return false;
    const evidence::TimedAnswer answer = check_all_paths(automaton, own, control);
    if (!answer.is_verified) is_verified = false;
    return answer.verdict == Verdict::holds;
  };
  if (!in_all_stages(graph, stages, options, control, check)) return std::nullopt;
  evidence::TimedAnswer answer = evidence::TimedAnswer::with(Verdict::holds, evidence::FixedPoint{graph.root_id()});
  answer.is_verified = is_verified;
  return answer;
}

}  // namespace taut::msg
