#include "msg/loop_bounds.h"

#include <fmt/format.h>

#include <set>

namespace taut {
namespace {

using Location = Automaton::Location;

// The locations of the loop, by level. Nothing if it holds a cut or another loop, or has a second entrance.
std::optional<std::set<std::pair<std::uint32_t, Location>>> body_of(const Automaton& automaton, Location head) {
  const Digraph& shape = automaton.shape();
  std::set<std::pair<std::uint32_t, Location>> body;
  for (std::vector<Location> todo{head}; !todo.empty();) {
    const Location location = todo.back();
    todo.pop_back();
    if (automaton.is_cut(location) || shape.level(location) < shape.level(head)) return std::nullopt;
    for (const Digraph::ArcIndex arc : shape.leaving(location, Direction::backward)) {
      if (shape.is_back(arc) && location != head) return std::nullopt;
      const Location from = shape.arcs()[arc].from;
      if (shape.is_back(arc) == (location == head) && from != head && body.emplace(shape.level(from), from).second)
        todo.push_back(from);
    }
  }
  return body;
}

std::optional<Relation> one_round(const Automaton& automaton, Location head, Control& control) {
  const Digraph& shape = automaton.shape();
  auto body = body_of(automaton, head);
  if (!body) return std::nullopt;
  body->emplace(UINT32_MAX, head);
  std::map<Location, Relation> since_head{{head, Relation::identity(automaton.slots(head).size())}};
  for (const auto& [level, location] : *body) {
    Relation all{automaton.slots(head).size(), automaton.slots(location).size()};
    for (const Digraph::ArcIndex arc : shape.leaving(location, Direction::backward)) {
      if (location == head && !shape.is_back(arc)) continue;
      for (const Zone& piece : since_head.at(shape.arcs()[arc].from).then(automaton.move(arc).relation, control).pieces)
        all.pieces.add(piece);
    }
    if (all.pieces.size() > kMostPiecesToCompose) return std::nullopt;
    since_head.insert_or_assign(location, std::move(all));
  }
  return since_head.at(head);
}

std::optional<std::uint64_t> most_visits(const Runs& runs, Location head, Control& control) {
  constexpr std::size_t kMostZones = 4096;
  const Federation& past = runs.past().certain[head];
  const Federation& future = runs.future().certain[head];
  const auto can_complete = [&](const Federation& zones) {
    return std::ranges::any_of(zones, [&](const Zone& zone) {
      return std::ranges::any_of(future, [&](Zone both) { return confine(both, zone); });
    });
  };
  if (past.size() * future.size() > kMostZones || !can_complete(past)) return std::nullopt;
  const std::optional<Relation> round = one_round(runs.automaton(), head, control);
  if (!round) return std::nullopt;
  const Powers::Leap last = Powers(*round, control).furthest(past, can_complete);
  return can_complete(round->image(last.zones, control)) ? std::nullopt : std::optional(last.rounds + 1);
}

}  // namespace

std::vector<Remark> loop_bounds(const Runs& runs, Control& control) {
  const Automaton& automaton = runs.automaton();
  const Digraph& shape = automaton.shape();
  // A loop that is expanded twice, or runs under different sets of open timers, has several locations. It is left out.
  std::map<Position, std::vector<Location>> by_place;
  for (Location location = 0; location < shape.size(); ++location) {
    const bool is_head =
        std::ranges::any_of(automaton.graph().shape().leaving(automaton.node(location), Direction::backward),
                            [&](Digraph::ArcIndex arc) { return automaton.graph().shape().is_back(arc); });
    if (is_head) by_place[automaton.graph()[automaton.node(location)].position].push_back(location);
  }
  std::vector<Location> heads;
  for (const auto& [position, locations] : by_place) {
    if (locations.size() == 1 && shape.on_cycle(locations.front())) heads.push_back(locations.front());
  }
  std::vector<std::optional<std::uint64_t>> counts(heads.size());
  control.workers().for_each(heads.size(),
                             [&](std::size_t index) { counts[index] = most_visits(runs, heads[index], control); });
  std::vector<Remark> remarks;
  for (std::size_t index = 0; index < heads.size(); ++index) {
    if (!counts[index]) continue;
    const FlatNode& node = automaton.graph()[automaton.node(heads[index])];
    const std::uint64_t count = *counts[index] + node.earlier_rounds;
    const std::string times = count == 1 ? "once" : fmt::format("{} times in a row", count);
    remarks.push_back(
        {node.position,
         fmt::format("{} at most {}", node.starts_loop ? "this loop runs" : node.name + " is passed", times)});
  }
  return remarks;
}

std::vector<Remark> counted_loop_bounds(const FlatGraph& graph, std::span<const Digraph::Vertex> used) {
  // By a loop's place and count, the last round that is used.
  std::map<std::pair<Position, std::uint64_t>, std::uint64_t> furthest;
  for (const Digraph::Vertex node : used) {
    if (const std::optional<FlatNode::Round>& round = graph[node].round) {
      std::uint64_t& last = furthest[{round->loop, round->most}];
      last = std::max(last, round->number);
    }
  }
  std::vector<Remark> remarks;
  for (const auto& [loop, last] : furthest) {
    if (last < loop.second)
      remarks.push_back({loop.first, fmt::format("this loop runs at most {} of its {} rounds", last, loop.second)});
  }
  return remarks;
}

}  // namespace taut
