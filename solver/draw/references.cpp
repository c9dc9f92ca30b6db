#include "draw/references.h"

#include <fmt/format.h>

namespace taut::draw {
namespace {

std::string operator_of(msg::Repetition repetition) {
  if (repetition == msg::Repetition()) return {};
  if (repetition == msg::Repetition{0, 1}) return "opt ";
  const auto bound = [](std::uint64_t count) {
    return count == msg::Repetition::kEndless ? "inf" : std::to_string(count);
  };
  return fmt::format("loop<{},{}> ", bound(repetition.least), bound(repetition.most));
}

}  // namespace

bool has_frames(const msg::Diagram& diagram) {
  const auto* graph = std::get_if<msg::Graph>(&diagram.body);
  return graph != nullptr && !graph->frames.empty();
}

std::string expression_of(const msg::Document& document, msg::DiagramId id) {
  const msg::Diagram& diagram = document.diagrams[id];
  if (!diagram.name.empty()) return diagram.name;
  const std::vector<msg::DiagramId> parts = msg::parts_of(diagram);
  if (parts.empty()) return std::holds_alternative<msg::Obstacle>(diagram.body) ? "?" : "empty";
  const auto* graph = std::get_if<msg::Graph>(&diagram.body);
  std::string text = graph != nullptr ? operator_of(graph->nodes[1].repetition) : "";
  const char* joint = " par ";
  if (graph != nullptr) joint = graph->nodes[msg::Graph::kInitial].next.size() > 1 ? " alt " : " seq ";
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string part = expression_of(document, parts[index]);
    text += (index > 0 ? joint : "") + (part.find(' ') == std::string::npos ? part : "(" + part + ")");
  }
  return text;
}

std::string rounds_text(msg::Repetition repetition) {
  const auto [least, most] = repetition;
  if (least == msg::Repetition::kEndless) return "for ever";
  if (most == msg::Repetition::kEndless)
    return least == 0 ? "any number of rounds" : fmt::format("{} or more rounds", least);
  if (least == most) return most == 1 ? "1 round" : fmt::format("{} rounds", most);
  return fmt::format("{} to {} rounds", least, most);
}

std::vector<msg::DiagramId> referred_by(const msg::Document& document, msg::DiagramId id) {
  std::vector<msg::DiagramId> named;
  for (const msg::DiagramId part : msg::parts_of(document.diagrams[id])) {
    if (document.diagrams[part].name.empty()) {
      std::ranges::copy(referred_by(document, part), std::back_inserter(named));
    } else {
      named.push_back(part);
    }
  }
  return named;
}

}  // namespace taut::draw
