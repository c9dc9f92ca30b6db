#include "msg/timed/consistency.h"

#include <boost/pending/disjoint_sets.hpp>

#include "msg/timed/safety.h"
#include "msg/timed/suspects.h"
#include "msg/timed/trail.h"
#include "msg/timed/witness.h"

namespace taut::msg {
namespace {

// This stands for minus infinity. It is sound while every other bound is small: then any sum with it stays far below
// every sum without it, so the search would go the same way with any larger number.
constexpr Ticks kMinusInfinity = -(Ticks{1} << 51);
constexpr Ticks kSmall = Ticks{1} << 40;
constexpr std::size_t kMostPointsToDiverge = 100;

// Nothing if a bound is neither small nor minus infinity.
std::optional<dbm::Federation> saturated(const dbm::Federation& zones) {
  dbm::Federation result;
  for (dbm::Zone zone : zones) {
    for (std::size_t cell = 0; cell < zone.size() * zone.size(); ++cell) {
      const Cut bound = zone.bound(cell / zone.size(), cell % zone.size());
      if (!bound.finite() || magnitude(bound.value()) < kSmall) continue;
      if (bound.value() > kMinusInfinity / 2) return std::nullopt;
      zone.set(cell / zone.size(), cell % zone.size(), Cut::above(kMinusInfinity));
    }
    result.add(std::move(zone));
  }
  return result;
}

// The zones of `later` that survive when each bound that has fallen since `earlier` is minus infinity.
std::optional<dbm::Federation> diverged(const dbm::Federation& earlier, const dbm::Federation& later) {
  const dbm::Zone before = earlier.hull().value();
  const dbm::Zone after = later.hull().value();
  dbm::Federation result;
  bool has_fallen = false;
  for (dbm::Zone zone : later) {
    for (std::size_t from = 0; from < zone.size(); ++from) {
      for (std::size_t to = 0; to < zone.size(); ++to) {
        if (after.bound(from, to) >= before.bound(from, to)) continue;
        zone.restrict({PointId(from), PointId(to), Cut::above(kMinusInfinity)});
        has_fallen = true;
      }
    }
    if (zone.close_plainly()) result.add(std::move(zone));
  }
  return has_fallen && !result.empty() ? saturated(result) : std::nullopt;
}

struct WorstCases {
  enum class Shortcut : std::uint8_t { diverge, square };
  struct Value {
    dbm::Federation zones;
    Trail trail{};
  };
  using Search = explore::CoveringSearch<WorstCases>;

  const Automaton& automaton;
  const Safety& safety;
  Shortcut shortcut;
  Control& control;

  [[nodiscard]] std::uint32_t level(std::uint32_t location) const { return automaton.shape().level(location); }
  static bool is_goal(const explore::Symbolic<Value>& state) { return state.value.zones.empty(); }
  static std::uint64_t weight(const Value& value) {
    return value.zones.empty() ? 0
                               : value.zones.size() * (value.zones.size() + cost::image(value.zones.begin()->size()));
  }
  static bool covers(const Value& a, const Value& b, std::uint64_t& work) {
    return std::ranges::all_of(a.zones, [&](const dbm::Zone& zone) {
      work += b.zones.size();
      return std::ranges::any_of(b.zones, [&](const dbm::Zone& wider) { return wider.includes(zone); });
    });
  }

  void expand(const Search& search, explore::StateId id, std::vector<explore::Symbolic<Value>>& successors,
              unsigned /*slot*/) const {
    const explore::Digraph& shape = automaton.shape();
    const auto& state = search[id];
    for (const explore::Digraph::ArcIndex arc : shape.leaving(state.location)) {
      const Trail& past = state.value.trail;
      Value next{automaton.move(arc).relation.image(state.value.zones, control),
                 {.arc = arc, .is_accelerated = past.is_accelerated, .is_abstract = past.is_abstract}};
      if (past.is_abstract) next.zones = saturated(next.zones).value_or(dbm::Federation());
      const explore::Digraph::Vertex to = shape.arcs()[arc].to;
      if ((automaton.is_renewal(to) && !next.zones.empty()) || safety.has_safe(to, next.zones)) continue;
      const std::uint32_t depth = state.depth + (shape.is_back(arc) ? 1 : 0);
      std::vector<Value> values{std::move(next)};
      if (shape.is_back(arc) && !values.front().zones.empty())
        speed_up(search, id, last_visit(search, shape, id, to), values);
      for (Value& value : values) successors.push_back({std::move(value), to, depth, id});
    }
  }

  void speed_up(const Search& search, explore::StateId parent, explore::StateId ancestor,
                std::vector<Value>& values) const {
    if (!ancestor.valid()) return;
    const Value& before = search[ancestor].value;
    Value& now = values.front();
    now.trail.turns = before.trail.turns + 1;
    if (std::uint64_t work = 0; covers(before, now, work)) return;
    if (shortcut == Shortcut::diverge) {
      std::optional<dbm::Federation> lower =
          now.trail.turns > 1 && saturated(now.zones) ? diverged(before.zones, now.zones) : std::nullopt;
      now.trail.is_abstract = now.trail.is_abstract || lower;
      if (lower) now.zones = std::move(*lower);
      return;
    }
    if (now.trail.is_accelerated || !is_worth_accelerating(now.trail.turns)) return;
    auto loop = automaton.along(arcs_since(search, ancestor, parent, now.trail.arc).value(),
                                explore::Direction::forward, control);
    if (!loop) return;
    const Trail trail = now.trail;
    for (auto& [rounds, zones] :
         dbm::Powers(std::move(*loop), control).iterates(now.zones, [](const dbm::Federation& left) {
           return !left.empty();
         })) {
      values.push_back({std::move(zones), {trail.arc, ancestor, rounds, trail.turns, true}});
    }
  }
};

// Two renewal points belong to one block if paths from them meet before the next.
std::vector<std::vector<Automaton::Location>> renewals_by_block(const Automaton& automaton) {
  const explore::Digraph& shape = automaton.shape();
  boost::disjoint_sets_with_storage<> sets(shape.size());
  for (const auto [from, to] : shape.arcs()) {
    if (!automaton.is_renewal(to)) sets.union_set(from, to);
  }
  std::vector<std::vector<Automaton::Location>> blocks;
  std::unordered_map<std::size_t, std::size_t> numbers;
  for (Automaton::Location location = 0; location < shape.size(); ++location) {
    if (!automaton.is_renewal(location)) continue;
    const auto [known, is_new] = numbers.try_emplace(sets.find_set(location), blocks.size());
    if (is_new) blocks.emplace_back();
    blocks[known->second].push_back(location);
  }
  return blocks;
}

bool may_diverge(const Automaton& automaton) {
  for (explore::Digraph::ArcIndex arc = 0; arc < automaton.shape().arcs().size(); ++arc) {
    for (const dbm::Zone& piece : automaton.move(arc).relation.pieces) {
      if (piece.size() > kMostPointsToDiverge || dbm::largest_bound(piece) >= kSmall) return false;
    }
  }
  return true;
}

struct BlockOutcome {
  std::optional<std::uint32_t> unfinished_after{};
  std::optional<std::pair<Automaton::Location, Route>> failure{};
  // The fixed point, if there is one and it is wanted.
  std::vector<std::pair<Automaton::Location, checking::FixedPoint::Set>> states{};
};

checking::FixedPoint::Set bounds_of(const dbm::Federation& zones, bool is_abstract) {
  checking::FixedPoint::Set set;
  for (const dbm::Zone& zone : zones) {
    std::vector<Edge>& edges = set.emplace_back();
    for (std::size_t cell = 0; cell < zone.size() * zone.size(); ++cell) {
      const PointId from(cell / zone.size());
      const PointId to(cell % zone.size());
      const Cut bound = zone.bound(from, to);
      if (from == to || !bound.finite()) continue;
      edges.push_back({from, to, is_abstract && bound == Cut::above(kMinusInfinity) ? Cut::minus_infinity() : bound});
    }
  }
  return set;
}

BlockOutcome fixed_point_of(const WorstCases::Search& search) {
  BlockOutcome outcome;
  for (std::size_t id = 0; id < search.size(); ++id) {
    const auto& state = search[explore::StateId(id)];
    if (!state.covered)
      outcome.states.emplace_back(state.location, bounds_of(state.value.zones, state.value.trail.is_abstract));
  }
  return outcome;
}

checking::FixedPoint proof_from(const Automaton& automaton, const Safety& safety, std::vector<BlockOutcome> outcomes) {
  checking::FixedPoint proof{.easing = automaton.easing()};
  const explore::Digraph& shape = automaton.shape();
  for (Automaton::Location location = 0; location < shape.size(); ++location) {
    proof.entries.push_back({{automaton.node(location), automaton.slots(location)}});
    proof.entries.back().safe = bounds_of(safety.safe_at(location), false);
    for (const auto arc : shape.leaving(location)) proof.entries.back().next.push_back(shape.arcs()[arc].to);
  }
  for (BlockOutcome& outcome : outcomes) {
    for (auto& [location, set] : outcome.states) proof.entries[location].states.push_back(std::move(set));
  }
  return proof;
}

BlockOutcome search_block(WorstCases space, std::span<const Automaton::Location> renewals, explore::Effort effort,
                          bool keeps_states) {
  constexpr std::uint64_t kShareOfDiverging = 64;
  const bool diverges = space.shortcut == WorstCases::Shortcut::diverge;
  WorstCases::Search search(space, space.control);
  for (const Automaton::Location renewal : renewals) {
    if (!space.safety.is_proved(renewal)) search.seed(renewal, {dbm::Federation(dbm::Zone())});
  }
  const explore::StateId goal = search.run({diverges ? effort.work / kShareOfDiverging : effort.work, effort.depth});
  if (search.complete()) return keeps_states ? fixed_point_of(search) : BlockOutcome();
  if (goal.valid() && !search[goal].value.trail.is_abstract) {
    return {.failure = {{search[seed_of(search, goal)].location, route_to(search, space.automaton, goal)}}};
  }
  if (!diverges) return {.unfinished_after = search.depth()};
  space.shortcut = WorstCases::Shortcut::square;
  return search_block(space, renewals, effort, keeps_states);
}

// The search takes a fold for an endless loop, so the failure that it finds may have a count that no path has.
std::optional<evidence::TimedAnswer> failure_among(std::span<const Route> routes, const FlatGraph& graph,
                                                   const Options& options, Control& control) {
  for (const Route& route : routes) {
    if (has_timing(graph, route, control) == false) return explain_route(graph, {}, route, options, control);
  }
  return std::nullopt;
}

evidence::TimedAnswer answer_for(const Automaton& automaton, Automaton::Location renewal, Route rest,
                                 const Options& options, Control& control) {
  const FlatGraph& graph = automaton.graph();
  Route route(nodes_along(automaton, automaton.shape().arcs_to(renewal)));
  if (graph.folds().empty()) return explain_route(graph, route, std::move(rest), options, control);
  route.append(rest);
  std::vector<Route> suspects;
  if (const std::optional<Route::Nodes> nodes = route.spelled_out(graph)) {
    if (std::optional<Route> counted = with_rounds(*nodes, &Fold::least, graph))
      suspects.push_back(std::move(*counted));
  }
  std::optional<evidence::TimedAnswer> answer = failure_among(suspects, graph, options, control);
  if (!answer) limit("graph-nodes").exceed(graph.root().position);
  return std::move(*answer);
}

}  // namespace

evidence::TimedAnswer check_all_paths(const FlatGraph& graph, const Options& options, Control& control) {
  const msc::Rules rules = graph.specification().rules();
  return check_all_paths(Automaton(graph, rules, {.is_yes_or_no = true}, false, control), options, control);
}

evidence::TimedAnswer check_all_paths(const Automaton& automaton, const Options& options, Control& control) {
  checking::FixedPoint proof;
  evidence::TimedAnswer answer = search_all_paths(automaton, options, control, control.verifies() ? &proof : nullptr);
  if (answer.verdict == Verdict::holds && control.verifies())
    answer.is_verified = checking::confirm_fixed_point(automaton.graph(), proof, control);
  return answer;
}

evidence::TimedAnswer search_all_paths(const Automaton& automaton, const Options& options, Control& control,
                                       checking::FixedPoint* proof) {
  const FlatGraph& graph = automaton.graph();
  const Safety safety(automaton, control);
  auto blocks = renewals_by_block(automaton);
  std::erase_if(blocks, [&](const std::vector<Automaton::Location>& renewals) {
    return std::ranges::all_of(renewals, [&](Automaton::Location renewal) { return safety.is_proved(renewal); });
  });
  if (!blocks.empty() && !graph.folds().empty()) {
    if (auto answer = failure_among(extreme_runs(automaton), graph, options, control)) return std::move(*answer);
  }
  const WorstCases space{automaton, safety,
                         may_diverge(automaton) ? WorstCases::Shortcut::diverge : WorstCases::Shortcut::square,
                         control};
  std::vector<BlockOutcome> outcomes(blocks.size());
  std::atomic<std::size_t> failing = SIZE_MAX;
  control.workers().for_each(blocks.size(), [&](std::size_t index) {
    if (index > failing) return;
    outcomes[index] = search_block(space, blocks[index], effort_for(options, control), proof != nullptr);
    if (outcomes[index].failure) failing = index;
  });
  for (auto& [depth, failure, states] : outcomes) {
    if (failure) return answer_for(automaton, failure->first, std::move(failure->second), options, control);
  }
  for (const auto& [depth, failure, states] : outcomes) {
    if (depth) return evidence::TimedAnswer::unknown(unfinished_after(*depth));
  }
  if (proof != nullptr) *proof = proof_from(automaton, safety, std::move(outcomes));
  return evidence::TimedAnswer::with(Verdict::holds, evidence::FixedPoint{graph.root_id()});
}

}  // namespace taut::msg
