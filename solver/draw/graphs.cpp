#include "draw/graphs.h"

#include <fmt/format.h>

#include "draw/framed_nodes.h"
#include "draw/references.h"
#include "write/names.h"

namespace taut::draw {
namespace {

// A flat graph without its idle junctions, and with the copies of an unrolled loop as one.
class GraphPicture {
 public:
  GraphPicture(const msg::FlatGraph& graph, const Marks& marks) : graph_(graph), marks_(marks), framed_(graph) {
    const msg::Document& document = graph.specification().document();
    for (const msg::Diagram& diagram : document.diagrams) {
      if (const auto* chart = std::get_if<msc::Chart>(&diagram.body)) names_[chart] = diagram.name;
      const auto* body = std::get_if<msg::Graph>(&diagram.body);
      for (const msg::Graph::Clause& clause : body != nullptr ? body->clauses : std::vector<msg::Graph::Clause>())
        clauses_.emplace(body->nodes[clause.node].position, &document.declarations.written[clause.written]);
      for (const msg::Graph::LinkEnd& end : body != nullptr ? body->link_ends : std::vector<msg::Graph::LinkEnd>()) {
        if (end.opens)
          clauses_.emplace(body->nodes[end.node].position,
                           &document.declarations.written[document.declarations.links[end.link].written]);
      }
    }
    std::map<std::tuple<Position, std::string, const msc::OrderedChart*>, explore::Digraph::Vertex> originals;
    for (explore::Digraph::Vertex id = 0; id < graph.shape().size(); ++id) {
      const msg::FlatNode& node = graph[id];
      const bool is_shown = node.chart != nullptr || node.fork || framed_.entrances.contains(id) ||
                            (!node.name.empty() && !node.starts_loop &&
                             (clauses_.contains(node.position) || marks.ink_at(node.position) == Ink::fault));
      if (id == 0 || node.is_final) shown_[id] = id;
      if (is_shown && !framed_.is_inner[id] && graph.shape().reachable(id))
        shown_[id] =
            originals
                .try_emplace({node.position, node.fork ? std::to_string(node.fork->part) : node.name, node.chart}, id)
                .first->second;
    }
  }

  [[nodiscard]] DotGraph marking(std::span<const explore::Digraph::Vertex> path, Ink ink) const {
    std::set<explore::Digraph::Vertex> passed;
    std::map<std::pair<explore::Digraph::Vertex, explore::Digraph::Vertex>, Ink> arcs;
    for (explore::Digraph::Vertex last = 0; const explore::Digraph::Vertex node : path) {
      if (node == 0 || !shown_.contains(node)) continue;
      passed.insert(shown_.at(node));
      arcs[{last, shown_.at(node)}] = ink;
      last = shown_.at(node);
    }
    DotGraph dot;
    for (const auto& [node, original] : shown_) {
      if (node == original && graph_.shape().reachable(node))
        add_node(dot, node, passed.contains(node) ? ink : Ink::plain);
      static_cast<void>(
          graph_.shape().seek(node, explore::Direction::forward, [&, from = original](explore::Digraph::Vertex next) {
            if (!shown_.contains(next)) return explore::Digraph::Meeting::pass;
            arcs.try_emplace({from, shown_.at(next)}, Ink::plain);
            return explore::Digraph::Meeting::stop;
          }));
    }
    if (!passed.empty()) dot.explain(ink);
    for (const auto& [arc, own] : arcs) dot.arc(arc.first, arc.second, "", own);
    return dot;
  }

 private:
  // The node's name, and that of its chart.
  [[nodiscard]] std::string heading_of(explore::Digraph::Vertex id) const {
    const msg::FlatNode& node = graph_[id];
    std::string text = written_name_of(node);
    if (text != node.name) return fmt::format("{}{}from line {}", text, text.empty() ? "" : ", ", node.position.line);
    const auto framed = framed_.entrances.find(id);
    std::string chart(node.chart != nullptr ? names_.at(&node.chart->chart()) : "");
    if (framed != framed_.entrances.end())
      chart = graph_.specification().document().diagrams[framed->second->target].name;
    if (!chart.empty() && text != chart && !text.ends_with("." + chart)) text += ": " + chart;
    if (framed == framed_.entrances.end()) return text;
    if (framed->second->repetition != msg::Repetition()) text += "\n  " + rounds_text(framed->second->repetition);
    return text + "\n  with frames, see below";
  }

  void add_node(DotGraph& dot, explore::Digraph::Vertex id, Ink ink) const {
    constexpr std::size_t kEventsNamed = 3;
    const msg::FlatNode& node = graph_[id];
    if (id == 0 || node.is_final)
      return dot.node(id, "", ink,
                      id == 0 ? "shape=invtriangle style=solid width=0.3 height=0.2"
                              : "shape=triangle style=solid width=0.3 height=0.2");
    if (node.fork) {
      constexpr std::array kWords{"par", "and, at the same time", "end of par"};
      return dot.node(id, kWords.at(static_cast<std::size_t>(node.fork->act)), ink, "style=dashed");
    }
    std::string label = heading_of(id);
    std::size_t count = 0;
    for (const msc::Event& event :
         node.chart != nullptr ? std::span(node.chart->chart().events) : std::span<const msc::Event>()) {
      if (event.kind == msc::Event::Kind::receive && event.partner.valid()) continue;
      if (++count <= kEventsNamed)
        label += "\n  " + shortened(write::name_of(event, graph_.specification().declarations()), 40);
    }
    if (count > kEventsNamed) label += fmt::format("\n  and {} more", count - kEventsNamed);
    for (auto [clause, end] = clauses_.equal_range(node.position); clause != end; ++clause)
      label += fmt::format("\n{} {}", clause->second->name, marks_.judged_text_of(*clause->second));
    dot.explain(marks_.ink_at(node.position));
    dot.node(id, label, std::max(ink, marks_.ink_at(node.position)),
             node.chart == nullptr && !framed_.entrances.contains(id) ? "style=dashed" : "");
  }

  const msg::FlatGraph& graph_;
  const Marks& marks_;
  FramedNodes framed_;
  std::map<const msc::Chart*, std::string_view> names_;
  std::multimap<Position, const Written*> clauses_;
  std::map<explore::Digraph::Vertex, explore::Digraph::Vertex> shown_;  // each with the first of its copies
};

}  // namespace

DotGraph graph_picture(const msg::FlatGraph& graph, const Marks& marks, std::span<const explore::Digraph::Vertex> path,
                       Ink ink) {
  return GraphPicture(graph, marks).marking(path, ink);
}

}  // namespace taut::draw
