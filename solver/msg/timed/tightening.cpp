#include "msg/timed/tightening.h"

#include "msg/timed/loop_bounds.h"
#include "msg/timed/periods.h"
#include "tcsp/projection.h"

namespace taut::msg {
namespace {

struct Observation {
  bool is_used = false;
  std::vector<IntervalSet> values;  // by use
};

// `network` is a move's, with more constraints, and has a timing.
void add_values(const Network& network, std::span<const tcsp::Use> uses, std::vector<IntervalSet>& unseen,
                Observation& seen, Control& control) {
  tcsp::require_room(network);
  tcsp::Targets targets;
  for (std::size_t use = 0; use < unseen.size(); ++use) targets.add(uses[use].pair, unseen[use]);
  if (!tcsp::tighten(network, targets, control)) throw std::logic_error("a move lost its timing");
  for (std::size_t use = 0; use < unseen.size(); ++use) {
    seen.values[use] = seen.values[use] | targets.values[use];
    unseen[use] = unseen[use] - targets.values[use];
  }
}

std::vector<IntervalSet> bounds_of(const Move& move, std::span<const tcsp::Use> uses) {
  std::vector<IntervalSet> bounds;
  const msc::Rules& rules = move.timing.rules();
  for (const tcsp::Use& use : uses)
    bounds.push_back(rules.watches(use.written) ? IntervalSet::everything() : rules.bounds.sets[use.written]);
  return bounds;
}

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
      add_values(network, uses, unseen, seen, control);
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
  std::vector<IntervalSet> bounds = bounds_of(move, uses);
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

Observation observe_within(const Surroundings::Around& around, std::span<const tcsp::Use> uses, Control& control) {
  const Move& move = *around.move;
  std::vector<PointId> points = move.outputs;
  points.insert(points.end(), move.inputs.begin(), move.inputs.end());
  std::vector<IntervalSet> unseen = bounds_of(move, uses);
  Observation seen{false, std::vector<IntervalSet>(unseen.size())};
  for (const dbm::Zone& zone : around.zones) {
    control.check();
    if (std::ranges::none_of(move.inverse.pieces, [&](dbm::Zone piece) { return confine(piece, zone); })) continue;
    seen.is_used = true;
    if (std::ranges::all_of(unseen, &IntervalSet::empty)) break;
    Network network = move.timing.problem.network;
    tcsp::add_zone(network, zone, points);
    add_values(network, uses, unseen, seen, control);
  }
  return seen;
}

// Returns whether that settles every set in doubt.
bool add_periods(const FlatGraph& graph, const explain::Observed& values, const Options& options,
                 evidence::Tightening& result, Control& control) {
  constexpr std::size_t kMostSets = 16;
  // The search for the span's own values did not end, and will not now.
  constexpr Work kShareOfWork = 32;
  std::vector<WrittenId> open;
  for (std::size_t id = 0; id < values.certain.size(); ++id) {
    if (values.certain[id] != values.possible[id]) open.emplace_back(id);
  }
  if (!options.finds_periods || open.size() > kMostSets || !graph.folds().empty() ||
      graph.specification().document().roots.size() > 1)
    return false;
  const explore::Effort effort{effort_for(options, control).work / kShareOfWork, options.depth};
  const std::optional<std::vector<PeriodicSet>> sets = periodic_values(graph, open, effort, control);
  for (std::size_t index = 0; sets && index < open.size(); ++index) {
    const auto& [head, period] = (*sets)[index];
    result.values[open[index]] = period ? head | Interval{period->pattern.hull().low, Cut::infinity()} : head;
    TAUT_ASSERT((values.certain[open[index]] - result.values[open[index]]).empty());
    if (period) result.periods.emplace(open[index], *period);
  }
  return sets.has_value();
}

}  // namespace

IntervalSet watched_values(const Move& move, const dbm::Federation& past, const dbm::Federation& future,
                           Control& control) {
  const std::vector<tcsp::Use>& uses = move.timing.problem.required;
  IntervalSet all;
  if (uses.empty()) return all;
  for (const IntervalSet& own : observe(move, uses, past, future, bounds_of(move, uses), UINT64_MAX, control).values)
    all = all | own;
  return all;
}

RunValues values_on_runs(const Runs& runs, const Leaps& leaps, tcsp::Uses uses, Control& control) {
  const Automaton& automaton = runs.automaton();
  const std::vector<IntervalSet> none(automaton.graph().specification().bounds().sets.size());
  RunValues result{{none, none}};
  auto& [certain, possible, doubt] = result.values;
  const auto record = [&](const Move& move, const Observation& seen, bool is_certain) {
    if (!is_certain && seen.is_used) result.passed.push_back(move.node);
    for (std::size_t index = 0; const tcsp::Use& use : move.timing.problem.*uses) {
      IntervalSet& values = (is_certain ? result.values.certain : result.values.possible)[use.written];
      if (!is_certain) tcsp::record_use(result.uses, use, seen.values[index]);
      values = values | seen.values[index++];
    }
  };
  std::vector<std::array<Observation, 2>> observations(automaton.shape().arcs().size());
  control.plan(observations.size());
  control.workers().for_each(observations.size(), [&](std::size_t arc) {
    observations[arc] = observe_arc(runs, arc, automaton.move(arc).timing.problem.*uses, control);
    control.advance(1);
  });
  for (explore::Digraph::ArcIndex arc = 0; arc < observations.size(); ++arc) {
    record(automaton.move(arc), observations[arc][0], true);
    record(automaton.move(arc), observations[arc][1], false);
  }

  const auto record_within = [&](const Surroundings& surroundings, std::initializer_list<bool> certainties) {
    const std::vector<Surroundings::Around>& moves = surroundings.moves();
    std::vector<Observation> seen(moves.size());
    control.workers().for_each(moves.size(), [&](std::size_t index) {
      seen[index] = observe_within(moves[index], moves[index].move->timing.problem.*uses, control);
    });
    for (std::size_t index = 0; index < moves.size(); ++index) {
      for (const bool is_certain : certainties) record(*moves[index].move, seen[index], is_certain);
    }
  };
  result.surroundings = std::make_shared<Surroundings>(leaps, runs.past().possible, runs.future().possible, control);
  if (runs.is_exact()) {
    record_within(*result.surroundings, {true, false});
  } else {
    record_within(*result.surroundings, {false});
    record_within(Surroundings(leaps, runs.past().certain, runs.future().certain, control), {true});
  }
  for (std::size_t id = 0; id < certain.size(); ++id) TAUT_ASSERT((certain[id] - possible[id]).empty());
  if (certain != possible) doubt = unfinished_after(runs.depth());
  return result;
}

evidence::Tightening tighten_graph(const FlatGraph& graph, const Options& options, std::set<Position>& used,
                                   Control& control) {
  const msc::Rules rules = graph.specification().rules();
  Automaton automaton(graph, rules, {}, true, control);
  const Leaps leaps(automaton, control);
  const Runs runs(automaton, Reachable::Shortcut::limit, effort_for(options, control), control);
  evidence::Tightening result{{}, std::vector<IntervalSet>(rules.bounds.sets.size())};
  if (runs.future().possible.front().empty()) {
    result.answer = explain_no_run(graph, options, control);
    return result;
  }
  auto [values, passed, uses, surroundings] = values_on_runs(runs, leaps, &tcsp::Problem::uses, control);
  result.uses = std::move(uses);
  result.values = values.possible;
  if (runs.future().certain.front().empty() || (values.doubt && !add_periods(graph, values, options, result, control)))
    result.answer = evidence::TimedAnswer::unknown(unfinished_after(runs.depth()));
  for (const explore::Digraph::Vertex node : passed) used.insert(graph[node].position);
  evidence::LoopBounds loops = bounded_loops(graph, count_rounds(runs, passed, *surroundings, control));
  if (!loops.counted.empty() || !loops.heads.empty()) result.answer.evidence.emplace_back(std::move(loops));
  return result;
}

}  // namespace taut::msg
