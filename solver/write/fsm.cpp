#include "write/fsm.h"

#include <fmt/format.h>

namespace taut::write {

std::string to_fsm(const machines::System& system) {
  using Kind = machines::Edge::Kind;
  std::string text;
  for (std::uint32_t index = 0; const machines::Machine& machine : system.machines) {
    text += fmt::format("{}-- machine {}\n.outputs {}\n.state graph\n", index > 0 ? "\n" : "", index, machine.name);
    for (const machines::Edge& edge : system.edges) {
      if (edge.machine != index) continue;
      const std::string act =
          edge.kind == Kind::local ? "tau" : fmt::format("{} {}", edge.peer, edge.kind == Kind::send ? '!' : '?');
      text += fmt::format("{} {} {} {}\n", machine.nodes[edge.from].name, act, edge.name, machine.nodes[edge.to].name);
    }
    std::string resting;
    for (const auto& node : machine.nodes) resting += node.may_rest ? " " + node.name : "";
    text += fmt::format(".marking {}\n{}.end\n", machine.nodes[machine.initial].name,
                        resting.empty() ? "" : ".resting" + resting + "\n");
    ++index;
  }
  return text;
}

}  // namespace taut::write
