#include "draw/machines.h"

#include "write/machines.h"

namespace taut::draw {

DotGraph reachability_graph(const machines::System& system, const std::vector<machines::ReachedState>& states) {
  const write::MachineWords words(system);
  DotGraph dot;
  for (const auto& [id, state, is_initial, is_flawed, arcs] : states) {
    dot.node(id, words.state(state), is_flawed ? Ink::fault : Ink::plain, is_initial ? "peripheries=2" : "");
    if (is_flawed) dot.explain(Ink::fault);
    for (const auto [step, to] : arcs) dot.arc(id, to, words.step(step, state));
  }
  return dot;
}

}  // namespace taut::draw
