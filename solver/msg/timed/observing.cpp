#include "msg/timed/observing.h"

#include "tcsp/projection.h"

namespace taut::msg {
namespace {

// The states that one path reaches, by location, and the nearest first.
std::vector<std::vector<explore::StateId>> plain_states(const Reachable::Search& search, std::size_t locations) {
  std::vector<std::vector<explore::StateId>> states(locations);
  for (std::size_t id = 0; id < search.size(); ++id) {
    const auto& state = search[explore::StateId(id)];
    if (!state.value.trail.is_abstract) states[state.location].emplace_back(id);
  }
  return states;
}

bool has_unions(const Reachable::Search& search) {
  for (std::size_t id = 0; id < search.size(); ++id) {
    if (search[explore::StateId(id)].value.trail.is_abstract) return true;
  }
  return false;
}

Passage passage_through(const Runs& runs, explore::StateId before, explore::Digraph::ArcIndex arc,
                        explore::StateId after) {
  Passage passage{&runs.automaton()};
  const auto follow = [&](const Reachable::Search& search, explore::StateId id) {
    for (; id.valid(); id = search[id].parent) {
      passage.zones.push_back(search[id].value.zone);
      if (search[id].parent.valid()) passage.arcs.push_back(search[id].value.trail.arc);
    }
  };
  follow(*runs.past().search, before);
  std::ranges::reverse(passage.zones);
  std::ranges::reverse(passage.arcs);
  passage.site = passage.arcs.size();
  passage.arcs.push_back(arc);
  follow(*runs.future().search, after);
  return passage;
}

explain::FindRun find_runs_of(const Specification& specification, DiagramId root, const Options& options,
                              Control& control) {
  if (const msc::OrderedChart* chart = specification.chart(root)) {
    const msc::Rules rules = specification.rules();
    msc::Timing timing(rules);
    timing.add(*chart, chart->visual());
    return explain::find_in({timing.problem, timing.source().points()}, control);
  }
  const auto rules = std::make_shared<msc::Rules>(specification.rules());
  const auto graph = std::make_shared<FlatGraph>(specification, root, FlatGraph::Reading::visual, control);
  const auto finder =
      std::make_shared<RunFinder>(*graph, *rules, Moves::Options(), effort_for(options, control), control);
  return [rules, graph, finder](WrittenId written,
                                const IntervalSet& values) -> std::shared_ptr<const explain::RunNetwork> {
    const std::optional<Passage> passage = finder->find(&tcsp::Problem::uses, written, values);
    if (!passage) return nullptr;
    const msc::Timing timing = timing_of(*graph, *rules, nodes_along(*passage->automaton, passage->arcs));
    return std::make_shared<explain::RunNetwork>(
        explain::RunNetwork{timing.problem, timing.source().points(), passage->route().path(*graph)});
  };
}

}  // namespace

RunFinder::RunFinder(const FlatGraph& graph, const msc::Rules& rules, Moves::Options options, explore::Effort effort,
                     Control& control)
    : control_(control),
      effort_(effort),
      automaton_(graph, rules, options, true, control),
      leaps_(automaton_, control),
      runs_(automaton_, Reachable::Shortcut::limit, effort_, control) {}

// A value that only the union of many paths has shown is looked for path by path.
std::optional<Passage> RunFinder::find(tcsp::Uses uses, WrittenId written, const IntervalSet& values) {
  if (!automaton_.graph().folds().empty()) return std::nullopt;
  const explore::Effort few_rounds{.work = kUsualBudget / 100, .is_firm = effort_.is_firm};
  std::optional<Passage> passage = find_among(runs_, uses, written, values);
  std::size_t attempts = has_unions(*runs_.past().search) || has_unions(*runs_.future().search) ? 1 : 0;
  if (automaton_.shape().has_cycle()) attempts = plain_runs_.size();
  for (std::size_t attempt = 0; !passage && attempt < attempts; ++attempt) {
    std::optional<Runs>& runs = plain_runs_[attempt];
    if (!runs)
      runs.emplace(automaton_, Reachable::Shortcut::none, attempt + 1 < attempts ? few_rounds : effort_, control_);
    passage = find_among(*runs, uses, written, values);
  }
  return passage;
}

std::optional<Passage> RunFinder::find_among(const Runs& runs, tcsp::Uses uses, WrittenId written,
                                             const IntervalSet& values) {
  const explore::Digraph& shape = automaton_.shape();
  const Reachable::Search& past = *runs.past().search;
  const Reachable::Search& future = *runs.future().search;
  const auto befores = plain_states(past, shape.size());
  const auto afters = plain_states(future, shape.size());
  for (explore::Digraph::ArcIndex arc = 0; arc < shape.arcs().size(); ++arc) {
    const auto [from, to] = shape.arcs()[arc];
    const Move& move = automaton_.move(arc);
    Network demanding = move.timing.problem.network;
    if (afters[to].empty() || !explain::demand_some_use(demanding, move.timing.problem.*uses, written, values))
      continue;
    const auto fits = [&](explore::StateId before, const dbm::Zone& after) {
      Network network = demanding;
      tcsp::add_zone(network, past[before].value.zone, move.inputs);
      tcsp::add_zone(network, after, move.outputs);
      tcsp::require_room(network);
      return tcsp::find_scenario(network, control_).has_value();
    };
    const dbm::Zone any_future = runs.future().possible[to].hull().value();
    for (const explore::StateId before : befores[from]) {
      if (!fits(before, any_future)) continue;
      const auto after =
          std::ranges::find_if(afters[to], [&](explore::StateId id) { return fits(before, future[id].value.zone); });
      if (after == afters[to].end()) continue;
      return passage_through(runs, before, arc, *after);
    }
  }
  return std::nullopt;
}

explain::FindRun find_runs(const Specification& specification, const Options& options, Control& control) {
  std::vector<explain::FindRun> roots;
  for (const DiagramId root : specification.document().roots)
    roots.push_back(find_runs_of(specification, root, options, control));
  return [roots = std::move(roots)](WrittenId written,
                                    const IntervalSet& values) -> std::shared_ptr<const explain::RunNetwork> {
    for (const explain::FindRun& find : roots) {
      if (auto run = find(written, values)) return run;
    }
    return nullptr;
  };
}

}  // namespace taut::msg
