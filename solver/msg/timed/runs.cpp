#include "msg/timed/runs.h"

#include "msg/checking/invariant.h"
#include "msg/timed/leaps.h"
#include "msg/timed/suspects.h"
#include "msg/timed/witness.h"

namespace taut::msg {
namespace {

// Around all that can end in a final node or at an accepting arc.
Hulls completable(const Automaton& automaton, Control& control) {
  Hulls seeds(automaton.shape().size());
  const auto seed = [&](Automaton::Location location) {
    seeds[location] = dbm::Zone(automaton.slots(location).size());
  };
  for (Automaton::Location location = 0; location < seeds.size(); ++location) {
    if (automaton.is_final(location)) seed(location);
  }
  for (const explore::Digraph::ArcIndex arc : automaton.accepting()) seed(automaton.shape().arcs()[arc].to);
  return reach_roughly(automaton, explore::Direction::backward, seeds, nullptr, control);
}

}  // namespace

Runs::Runs(const Automaton& automaton, Reachable::Shortcut shortcut, explore::Effort effort, Control& control)
    : automaton_(automaton), shortcut_(shortcut), effort_(effort), control_(control) {
  const Hulls ends = completable(automaton, control);
  Hulls start(ends.size());
  start.front() = dbm::Zone();
  past_guards_ = reach_roughly(automaton, explore::Direction::forward, start, &ends, control);
  past_ = search_from(explore::Direction::forward, past_guards_, nullptr);
  for (const dbm::Federation& zones : past_.possible) future_guards_.push_back(zones.hull());
  future_ = search_from(explore::Direction::backward, future_guards_, nullptr);
  add_infinite_runs();
}

Runs::Side Runs::search_from(explore::Direction way, const Hulls& guards, const std::vector<dbm::Federation>* again) {
  const explore::Digraph& shape = automaton_.shape();
  Side side{std::make_unique<Reachable::Search>(Reachable{automaton_, way, guards, shortcut_, control_}, control_)};
  const auto seed = [&](Automaton::Location location, dbm::Zone zone) {
    if (side.search->space().admits(location, zone)) side.search->seed(location, {std::move(zone)});
  };
  for (Automaton::Location location = 0; location < shape.size(); ++location) {
    if (way == explore::Direction::forward ? location == 0 : automaton_.is_final(location))
      seed(location, dbm::Zone(automaton_.slots(location).size()));
  }
  for (const explore::Digraph::ArcIndex arc :
       again != nullptr ? automaton_.accepting() : std::vector<explore::Digraph::ArcIndex>()) {
    for (const dbm::Zone& zone : automaton_.move(arc).inverse.image((*again)[shape.arcs()[arc].to], control_))
      seed(shape.arcs()[arc].from, zone);
  }
  side.search->run(effort_);
  side.is_exact = side.search->complete();
  depth_ = std::max(depth_, side.search->depth());
  for (Automaton::Location location = 0; location < shape.size(); ++location) {
    side.certain.push_back(zones_at(*side.search, location));
    side.possible.push_back(side.is_exact || !guards[location] ? side.certain.back()
                                                               : dbm::Federation(*guards[location]));
  }
  return side;
}

void Runs::add_infinite_runs() {
  constexpr std::uint32_t kUsualRounds = 64;
  const auto covers = [&](const std::vector<dbm::Federation>& wide, const std::vector<dbm::Federation>& narrow) {
    return std::ranges::all_of(automaton_.accepting(), [&](explore::Digraph::ArcIndex arc) {
      const Automaton::Location location = automaton_.shape().arcs()[arc].to;
      return wide[location].covers(narrow[location]);
    });
  };
  // If every infinite run could also turn off to a final node, again and again, it shows nothing new.
  if (covers(future_.certain, past_.possible)) return;
  future_.is_exact = false;
  future_.possible = past_.possible;
  const std::uint32_t rounds = effort_.depth.value_or(kUsualRounds);
  effort_.work /= 8;
  for (std::uint32_t round = 0; round <= rounds; ++round) {
    Side next = search_from(explore::Direction::backward, future_guards_, &future_.possible);
    depth_ = std::max(depth_, round);
    if (!next.is_exact) return;
    if (covers(next.certain, future_.possible)) {
      future_ = std::move(next);
      return;
    }
    future_.possible = std::move(next.possible);
  }
}

evidence::TimedAnswer explain_no_run(const FlatGraph& graph, const Options& options, Control& control) {
  const auto path = graph.shape().seek(0, explore::Direction::forward, [&](explore::Digraph::Vertex node) {
    return graph[node].is_final ? explore::Digraph::Meeting::find : explore::Digraph::Meeting::pass;
  });
  if (!path) return evidence::TimedAnswer::with(Verdict::fails, evidence::NoRun{graph.root_id()});
  evidence::TimedAnswer answer =
      explain_route(graph, {}, with_rounds(*path, &Fold::least, graph).value(), options, control);
  std::get<evidence::Contradiction>(answer.evidence.front()).is_shortest_run = true;
  // The replay speaks for this run only.
  answer.is_verified = false;
  return answer;
}

evidence::TimedAnswer check_some_run(const FlatGraph& graph, const Options& options, Control& control) {
  const msc::Rules rules = graph.specification().rules();
  Automaton automaton(graph, rules, {.is_yes_or_no = true}, false, control);
  // The search finds a shortest run, but follows all the others as far.
  constexpr std::size_t kMostNodesToSearch = 1'000;
  const bool is_large = !graph.folds().empty() || graph.shape().size() > kMostNodesToSearch;
  for (const Route& run : is_large ? extreme_runs(automaton) : std::vector<Route>()) {
    if (has_timing(graph, run, control) == true) return show_run(graph, run, options, control);
  }
  const Leaps leaps(automaton, control);
  const Hulls guards = completable(automaton, control);
  Reachable::Search search({automaton, explore::Direction::forward, guards, Reachable::Shortcut::square, control, true},
                           control);
  if (guards.front()) search.seed(0, {dbm::Zone()});
  if (const explore::StateId goal = search.run(effort_for(options, control)); goal.valid()) {
    // A leap does not say which rounds it stands for.
    if (!graph.folds().empty() && graph.can_unroll()) return check_some_run(graph.unrolled(control), options, control);
    if (!graph.folds().empty()) return {};
    return show_run(graph, route_to(search, automaton, goal), options, control);
  }
  if (!search.complete()) return evidence::TimedAnswer::unknown(unfinished_after(search.depth()));
  evidence::TimedAnswer answer = explain_no_run(graph, options, control);
  answer.is_verified = control.verifies() && checking::confirm_no_run(graph, control);
  return answer;
}

}  // namespace taut::msg
