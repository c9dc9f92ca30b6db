#include "draw/picture.h"

#include <fmt/format.h>

#include "draw/scene.h"
#include "msg/building/route.h"
#include "msg/untimed/untimed.h"
#include "read/z120.h"

namespace taut::draw {
namespace {

// A flat graph without its idle junctions, and with the copies of an unrolled loop as one.
class GraphPicture {
 public:
  GraphPicture(const msg::FlatGraph& graph, const Findings& findings) : graph_(graph), findings_(findings) {
    const msg::Document& document = graph.specification().document();
    for (const msg::Diagram& diagram : document.diagrams) {
      const auto* body = std::get_if<msg::Graph>(&diagram.body);
      for (const msg::Graph::Clause& clause : body != nullptr ? body->clauses : std::vector<msg::Graph::Clause>())
        clauses_.emplace(body->nodes[clause.node].position, &document.declarations.written[clause.written]);
    }
    std::map<std::tuple<Position, std::string, const msc::OrderedChart*>, explore::Digraph::Vertex> originals;
    for (explore::Digraph::Vertex id = 0; id < graph.shape().size(); ++id) {
      const msg::FlatNode& node = graph[id];
      const bool is_shown = node.chart != nullptr || node.fork ||
                            (!node.name.empty() && !node.starts_loop &&
                             (clauses_.contains(node.position) || findings.ink_at(node.position) == Ink::fault));
      if (id == 0 || node.is_final) shown_[id] = id;
      if (is_shown && graph.shape().reachable(id))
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
    for (const auto& [arc, own] : arcs) dot.arc(arc.first, arc.second, "", own);
    return dot;
  }

 private:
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
    std::string label = node.name;
    std::size_t count = 0;
    for (const msc::Event& event :
         node.chart != nullptr ? std::span(node.chart->chart().events) : std::span<const msc::Event>()) {
      if (event.kind == msc::Event::Kind::receive && event.partner.valid()) continue;
      if (++count <= kEventsNamed)
        label += "\n  " + shortened(msc::describe(event, graph_.specification().declarations()), 40);
    }
    if (count > kEventsNamed) label += fmt::format("\n  and {} more", count - kEventsNamed);
    for (auto [clause, end] = clauses_.equal_range(node.position); clause != end; ++clause)
      label += fmt::format("\n{} {}", clause->second->name, findings_.label_of(*clause->second).text);
    dot.node(id, label, std::max(ink, findings_.ink_at(node.position)), node.chart == nullptr ? "style=dashed" : "");
  }

  const msg::FlatGraph& graph_;
  const Findings& findings_;
  std::multimap<Position, const Written*> clauses_;
  std::map<explore::Digraph::Vertex, explore::Digraph::Vertex> shown_;  // each with the first of its copies
};

// An improper span has no place on a path, but must not keep the graph from being drawn.
msg::FlatGraph flat_for_drawing(const msg::Specification& specification, msg::DiagramId root) {
  const Control control({.threads = 1});
  try {
    return {specification, root, msg::FlatGraph::Reading::required, control};
  } catch (const Undecided&) {
    return {specification, root, msg::FlatGraph::Reading::untimed, control};
  }
}

// A path is one of the graph in which it was found.
msg::FlatGraph flat_for_drawing(const msg::Specification& specification, msg::DiagramId root,
                                const evidence::Evidence* finding) {
  const bool has_path = finding != nullptr && !finding->itinerary.nodes.empty() && finding->itinerary.root == root;
  return flat_for_drawing(has_path && finding->itinerary.is_interleaved ? specification.interleaved() : specification,
                          root);
}

Panel draw_path(const msg::FlatGraph& graph, std::span<const explore::Digraph::Vertex> nodes, const Findings& findings,
                bool to_scale) {
  msc::Rules rules = graph.specification().rules();
  for (const Written& item : rules.declarations.written) rules.watched.push_back(item.is_requirement());
  const Scene scene(msg::timing_of(graph, rules, nodes), findings);
  return to_scale ? draw_to_scale(scene, findings.chosen()->schedule, findings) : draw_in_rows(scene);
}

// Whether the finding's path, or else its schedule, is one of this root.
bool is_about(const evidence::Evidence* finding, const msg::FlatGraph& graph) {
  if (finding == nullptr) return false;
  if (!finding->itinerary.nodes.empty()) return finding->itinerary.root == graph.root_id();
  const auto* chart = std::get_if<msc::Chart>(&graph.root().body);
  return chart != nullptr && !chart->events.empty() &&
         std::ranges::count(finding->schedule, chart->events.front().position, &evidence::Moment::position) > 0;
}

}  // namespace

std::string draw_diagrams(const msg::Specification& specification, const write::Report& report,
                          const PictureOptions& options) {
  const Findings findings(report, options);
  std::vector<Panel> panels{findings.caption()};
  std::string sources;
  for (const msg::DiagramId root : specification.document().roots) {
    const msg::FlatGraph graph = flat_for_drawing(specification, root, findings.chosen());
    const bool is_chosen = is_about(findings.chosen(), graph);
    const msg::Route::Nodes path = is_chosen ? findings.chosen()->itinerary.nodes : msg::Route::Nodes();
    if (options.to_scale && !is_chosen) continue;
    if (options.as_dot || (specification.chart(root) == nullptr && !options.to_scale)) {
      const DotGraph dot = GraphPicture(graph, findings)
                               .marking(path, report.answer.verdict == Verdict::fails ? Ink::fault : Ink::timing);
      if (options.as_dot) {
        sources += dot.source();
        continue;
      }
      panels.push_back(dot.panel(options));
    }
    if (!path.empty()) {
      panels.push_back(draw_path(graph, path, findings, options.to_scale));
      continue;
    }
    for (const explore::Digraph::Vertex node : msg::first_uses_of_charts(graph))
      panels.push_back(draw_path(graph, std::array{node}, findings, options.to_scale));
  }
  return options.as_dot ? sources : stacked_svg(panels);
}

std::string draw_trace_or_graph(const write::Report& report, const PictureOptions& options,
                                const std::function<DotGraph()>& graph) {
  if (options.as_dot) return graph().source();
  const Findings findings(report, options);
  if (options.as_graph || findings.chosen() == nullptr || findings.chosen()->chart.empty())
    return stacked_svg({findings.caption(), graph().panel(options)});
  const msg::Specification chart(read::read_z120(findings.chosen()->chart));
  Control control({.threads = 1});
  const msg::FlatGraph flat(chart, chart.document().roots.front(), msg::FlatGraph::Reading::untimed, control);
  const msc::Rules rules = chart.rules();
  const msc::Timing timing = msg::timing_of(flat, rules, msg::first_uses_of_charts(flat));
  // The findings name places in another file.
  const write::Report nothing{""};
  const Findings unmarked(nothing, {});
  const Scene scene(timing, unmarked);
  if (!options.to_scale) return stacked_svg({findings.caption(), draw_in_rows(scene)});
  return stacked_svg(
      {findings.caption(), draw_to_scale(scene,
                                         explain::show_schedule(timing.problem.network, timing.problem.network.hulls(),
                                                                timing.naming(), control),
                                         unmarked)});
}

std::string draw_network(const tcsp::Problem& problem, const tcsp::Naming& naming, const write::Report& report,
                         const PictureOptions& options) {
  const Findings findings(report, options);
  std::map<std::string, std::string> times;
  for (const evidence::Moment& moment :
       options.to_scale ? findings.chosen()->schedule : std::vector<evidence::Moment>())
    times[moment.name] = " at " + findings.time_text(moment.time);
  DotGraph dot;
  for (const tcsp::NamedPoint& named : naming.points()) dot.node(named.point, named.name + times[named.name]);
  for (const auto* uses : {&problem.uses, &problem.required}) {
    for (const auto& [written, pair, event] : *uses) {
      const Label label = findings.label_of(naming.written[written]);
      dot.arc(pair.from, pair.to, label.text, label.ink);
    }
  }
  for (std::size_t index = 0; const WrittenId first : problem.causes) {
    const std::span<const Term> terms = problem.network.terms(ConstraintId(index++));
    for (std::size_t term = 0; term < terms.size() && terms.size() > 1; ++term) {
      const Position line = naming.written[first].position;
      dot.arc(terms[term].pair.from, terms[term].pair.to,
              fmt::format("or (line {}) {}", line.line, findings.label_of(naming.written[first + term]).text),
              findings.ink_at(line), "style=dashed");
    }
  }
  return options.as_dot ? dot.source() : stacked_svg({findings.caption(), dot.panel(options)});
}

}  // namespace taut::draw
