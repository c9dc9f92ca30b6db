#include "msg/timed/tightening.h"

#include "msg/timed/loop_bounds.h"
#include "tcsp/projection.h"

namespace taut::msg {
namespace {

struct Observation {
  bool is_used = false;
  std::vector<IntervalSet> values;  // by use
};

// Stops once all of `unseen` is seen, or after `most_pairs` pairs of zones.
Observation observe(const Move& move, std::span<const tcsp::Use> uses, const dbm::Federation& past,
                    const dbm::Federation& future, std::vector<IntervalSet> unseen, std::uint64_t most_pairs,
                    Control& control) {
  const tcsp::Problem& problem = move.timing.problem;
  Observation seen{false, std::vector<IntervalSet>(unseen.size())};
  for (const dbm::Zone& before : past) {
    dbm::Federation images;
    move.relation.image(before, images, control);
    for (const dbm::Zone& after : future) {
      control.check();
      if (seen.is_used && std::ranges::all_of(unseen, &IntervalSet::empty)) return seen;
      if (most_pairs-- == 0) return seen;
      if (std::ranges::none_of(images, [&](dbm::Zone image) { return confine(image, after); })) continue;
      seen.is_used = true;
      if (unseen.empty()) continue;
      Network network = problem.network;
      tcsp::add_zone(network, before, move.inputs);
      tcsp::add_zone(network, after, move.outputs);
      tcsp::require_room(network);
      tcsp::Targets targets;
      for (std::size_t use = 0; use < unseen.size(); ++use) targets.add(uses[use].pair, unseen[use]);
      if (!tcsp::tighten(network, targets, control)) throw std::logic_error("a move lost its timing");
      for (std::size_t use = 0; use < unseen.size(); ++use) {
        seen.values[use] = seen.values[use] | targets.values[use];
        unseen[use] = unseen[use] - targets.values[use];
      }
    }
  }
  return seen;
}

// What is certain and what is possible on one arc.
std::array<Observation, 2> observe_arc(const Runs& runs, explore::Digraph::ArcIndex arc,
                                       std::span<const tcsp::Use> uses, Control& control) {
  constexpr std::uint64_t kPairsWhenInexact = 20'000;
  const auto [from, to] = runs.automaton().shape().arcs()[arc];
  const Move& move = runs.automaton().move(arc);
  const dbm::Federation& past = runs.past().possible[from];
  const dbm::Federation& future = runs.future().possible[to];
  std::vector<IntervalSet> bounds;
  const msc::Rules& rules = move.timing.rules();
  for (const tcsp::Use& use : uses)
    bounds.push_back(rules.watches(use.written) ? IntervalSet::everything() : rules.bounds.sets[use.written]);
  // The hulls tell when the many pairs of zones have shown all that there is.
  if (past.size() * future.size() > 2)
    bounds =
        observe(move, uses, dbm::Federation(*past.hull()), dbm::Federation(*future.hull()), bounds, 1, control).values;
  const Observation possible = observe(move, uses, past, future, bounds, UINT64_MAX, control);
  if (runs.is_exact()) return {possible, possible};
  return {observe(move, uses, runs.past().certain[from], runs.future().certain[to], possible.values, kPairsWhenInexact,
                  control),
          possible};
}

}  // namespace

RunValues values_on_runs(const Runs& runs, tcsp::Uses uses, Control& control) {
  const Automaton& automaton = runs.automaton();
  const auto uses_on = [&](std::size_t arc) -> auto& { return automaton.move(arc).timing.problem.*uses; };
  std::vector<std::array<Observation, 2>> observations(automaton.shape().arcs().size());
  control.plan(observations.size());
  control.workers().for_each(observations.size(), [&](std::size_t arc) {
    observations[arc] = observe_arc(runs, arc, uses_on(arc), control);
    control.advance(1);
  });
  const std::vector<IntervalSet> none(automaton.graph().specification().bounds().sets.size());
  RunValues result{{none, none}};
  auto& [certain, possible, doubt] = result.values;
  for (explore::Digraph::ArcIndex arc = 0; arc < observations.size(); ++arc) {
    if (observations[arc][1].is_used) result.passed.push_back(automaton.move(arc).node);
    for (std::size_t index = 0; const tcsp::Use& use : uses_on(arc)) {
      tcsp::record_use(result.uses, use, observations[arc][1].values[index]);
      certain[use.written] = certain[use.written] | observations[arc][0].values[index];
      possible[use.written] = possible[use.written] | observations[arc][1].values[index++];
    }
  }
  for (std::size_t id = 0; id < certain.size(); ++id) TAUT_ASSERT((certain[id] - possible[id]).empty());
  if (certain != possible) doubt = unfinished_after(runs.depth());
  return result;
}

evidence::Tightening tighten_graph(const FlatGraph& graph, const Options& options, std::set<Position>& used,
                                   Control& control) {
  const msc::Rules rules = graph.specification().rules();
  const Automaton automaton(graph, rules, {}, true, control);
  const Runs runs(automaton, Reachable::Shortcut::limit, effort_for(options, control), control);
  evidence::Tightening result{{}, std::vector<IntervalSet>(rules.bounds.sets.size())};
  if (runs.future().possible.front().empty()) {
    result.answer = evidence::TimedAnswer::with(Verdict::fails, explain_no_run(graph, options, control));
    return result;
  }
  auto [values, passed, uses] = values_on_runs(runs, &tcsp::Problem::uses, control);
  result.uses = std::move(uses);
  result.values = std::move(values.possible);
  if (values.doubt || runs.future().certain.front().empty())
    result.answer = evidence::TimedAnswer::unknown(unfinished_after(runs.depth()));
  for (const explore::Digraph::Vertex node : passed) used.insert(graph[node].position);
  evidence::LoopBounds loops{Route().path(graph), counted_loop_bounds(graph, passed), loop_bounds(runs, control)};
  if (!loops.counted.empty() || !loops.heads.empty()) result.answer.evidence.emplace_back(std::move(loops));
  return result;
}

}  // namespace taut::msg
