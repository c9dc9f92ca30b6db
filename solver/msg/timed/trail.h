// How a state of a search over an automaton came about, and the loops on the way to it.
#pragma once

#include "explore/covering.h"
#include "msg/building/route.h"
#include "msg/timed/automaton.h"

namespace taut::msg {

struct Trail {
  explore::Digraph::ArcIndex arc = 0;  // of a seed: any number by which to know it
  // After `arc`, the loop since this ancestor was taken so many more times.
  explore::StateId loop_start{};
  std::uint64_t rounds = 0;
  std::uint32_t turns = 0;      // how often this location was passed before, in this component
  bool is_accelerated = false;  // here or earlier
  bool is_abstract = false;     // here or earlier a state was not reached by any one path
};

// Searches try to speed a loop up at its first few turns, and then ever more rarely.
inline bool is_worth_accelerating(std::uint32_t turns) { return turns > 0 && std::has_single_bit(turns); }

inline explore::Effort effort_for(const Options& options, const Control& control) {
  return {std::min(control.budget(), options.most_work), options.depth};
}
inline Reason unfinished_after(std::uint32_t rounds) { return {.doubt = Doubt::no_fixed_point, .number = rounds}; }

// The nearest state at this location, from `id` back.
template <class Search>
explore::StateId last_visit(const Search& search, const explore::Digraph& shape, explore::StateId id,
                            explore::Digraph::Vertex location) {
  for (; id.valid() && shape.component(search[id].location) == shape.component(location); id = search[id].parent) {
    if (search[id].location == location) return id;
  }
  return {};
}

// The arcs from `ancestor` to `id`, and then `last`. Nothing if there was an acceleration in between.
template <class Search>
std::optional<std::vector<explore::Digraph::ArcIndex>> arcs_since(const Search& search, explore::StateId ancestor,
                                                                  explore::StateId id,
                                                                  explore::Digraph::ArcIndex last) {
  std::vector<explore::Digraph::ArcIndex> arcs{last};
  for (; id != ancestor; id = search[id].parent) {
    if (search[id].value.trail.rounds > 0) return std::nullopt;
    arcs.push_back(search[id].value.trail.arc);
  }
  std::ranges::reverse(arcs);
  return arcs;
}

template <class Search>
explore::StateId seed_of(const Search& search, explore::StateId id) {
  while (search[id].parent.valid()) id = search[id].parent;
  return id;
}

inline Route::Nodes nodes_along(const Automaton& automaton, std::span<const explore::Digraph::ArcIndex> arcs) {
  Route::Nodes nodes;
  for (const explore::Digraph::ArcIndex arc : arcs) nodes.push_back(automaton.move(arc).node);
  return nodes;
}

// From the seed to this state of a forward search.
template <class Search>
Route route_to(const Search& search, const Automaton& automaton, explore::StateId id) {
  std::vector<explore::StateId> states;
  for (; search[id].parent.valid(); id = search[id].parent) states.push_back(id);
  Route route;
  for (; !states.empty(); states.pop_back()) {
    const auto& state = search[states.back()];
    const Trail& trail = state.value.trail;
    route.append({automaton.move(trail.arc).node});
    if (trail.rounds == 0) continue;
    route.append(nodes_along(automaton, arcs_since(search, trail.loop_start, state.parent, trail.arc).value()),
                 trail.rounds);
  }
  return route;
}

}  // namespace taut::msg
