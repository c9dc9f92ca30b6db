#include "requirements/influence.h"

namespace taut::requirements {

std::vector<std::set<msc::Slot>> influential_slots(const Separations& separations, std::span<const Site> sites) {
  const msg::Automaton& automaton = separations.automaton();
  std::vector<std::set<msc::Slot>> slots(automaton.graph().shape().size());
  std::vector<std::vector<bool>> seen(automaton.shape().arcs().size());
  std::vector<std::pair<explore::Digraph::ArcIndex, PointId>> todo;
  for (const auto& [arc, uses, index] : sites) {
    const Pair pair = (automaton.move(arc).timing.problem.*uses)[index].pair;
    todo.insert(todo.end(), {{arc, pair.from}, {arc, pair.to}});
  }
  while (!todo.empty()) {
    const auto [arc, point] = todo.back();
    todo.pop_back();
    const msg::Move& move = automaton.move(arc);
    seen[arc].resize(move.timing.problem.network.points());
    if (!point.valid() || seen[arc][point]) continue;
    seen[arc][point] = true;
    const msc::StepGraph& graph = separations.steps_of(arc);
    for (const std::uint32_t step : graph.into(point)) todo.emplace_back(arc, graph[step].pair.from);
    if (point >= move.inputs.size()) continue;
    const msg::Automaton::Location from = automaton.shape().arcs()[arc].from;
    slots[automaton.node(from)].insert(automaton.slots(from)[point]);
    for (const explore::Digraph::ArcIndex before : automaton.shape().leaving(from, explore::Direction::backward))
      todo.emplace_back(before, automaton.move(before).held[point]);
  }
  return slots;
}

}  // namespace taut::requirements
