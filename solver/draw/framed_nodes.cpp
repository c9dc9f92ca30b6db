#include "draw/framed_nodes.h"

#include "draw/references.h"

namespace taut::draw {
namespace {

// The nodes that lie in no chart with frames. A flat graph keeps only their positions and names, so this goes through
// the document and names them as that does.
class OuterNodes {
 public:
  using Key = std::pair<Position, std::string>;

  explicit OuterNodes(const msg::FlatGraph& graph) : document_(graph.specification().document()) {
    for (explore::Digraph::Vertex id = 0; id < graph.shape().size(); ++id)
      present_.emplace(graph[id].position, graph[id].name);
    walk(graph.root_id(), "");
  }

  std::map<Key, const msg::Graph::Node*> named;  // null unless it refers to a chart with frames
  std::set<Position> forks;

 private:
  static std::string joined(const std::string& outer, const std::string& name) {
    return outer + (outer.empty() || name.empty() ? "" : ".") + name;
  }

  void walk(msg::DiagramId id, const std::string& outer) {
    const msg::Diagram& diagram = document_.diagrams[id];
    if (const auto* parallel = std::get_if<msg::Parallel>(&diagram.body)) {
      forks.insert(diagram.position);
      for (const msg::DiagramId operand : parallel->operands)
        walk(operand, joined(outer, document_.diagrams[operand].name));
    }
    if (const auto* graph = std::get_if<msg::Graph>(&diagram.body)) {
      for (const msg::Graph::Node& node : graph->nodes) walk(node, outer);
    }
  }

  void walk(const msg::Graph::Node& node, const std::string& outer) {
    const msg::Diagram* target = node.target.valid() ? &document_.diagrams[node.target] : nullptr;
    const Key key{node.position, joined(outer, node.name.empty() && target != nullptr ? target->name : node.name)};
    // What the flat graph lacks cannot be reached, and may refer to itself.
    if (!present_.contains(key) || (target == nullptr && node.name.empty())) return;
    const bool is_framed = target != nullptr && !target->name.empty() && has_frames(*target);
    if (named.try_emplace(key, is_framed ? &node : nullptr).second || key.second == outer) {
      if (target != nullptr && !is_framed) walk(node.target, key.second);
    }
  }

  const msg::Document& document_;
  std::set<Key> present_;
};

}  // namespace

// The nodes of a reference follow its entrance, up to the next outer one.
FramedNodes::FramedNodes(const msg::FlatGraph& graph) {
  const OuterNodes outer(graph);
  bool is_inside = false;
  for (explore::Digraph::Vertex id = 0; id < graph.shape().size(); ++id) {
    const msg::FlatNode& node = graph[id];
    const auto own = node.name.empty() ? outer.named.end() : outer.named.find({node.position, node.name});
    if (own != outer.named.end()) is_inside = own->second != nullptr;
    if (node.fork && outer.forks.contains(node.position)) is_inside = false;
    const bool enters = own != outer.named.end() && is_inside && node.is_reference;
    if (enters) entrances[id] = own->second;
    is_inner.push_back(is_inside && !enters);
  }
}

std::string written_name_of(const msg::FlatNode& node) {
  const std::string line = "line" + std::to_string(node.position.line);
  if (node.name == line) return {};
  return node.name.substr(0, node.name.size() - (node.name.ends_with("." + line) ? line.size() + 1 : 0));
}

}  // namespace taut::draw
