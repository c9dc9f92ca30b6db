#include "draw/charts.h"

#include "draw/graphs.h"
#include "draw/scene.h"
#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::draw {
namespace {

// An improper span has no place on a path, but must not keep the graph from being drawn.
msg::FlatGraph flat_for_drawing(const msg::Specification& specification, msg::DiagramId root,
                                evidence::Folding folding = evidence::Folding::none) {
  const Control control({.threads = 1});
  try {
    return {specification, root, msg::FlatGraph::Reading::required, control, folding};
  } catch (const Undecided&) {
    return {specification, root, msg::FlatGraph::Reading::untimed, control, folding};
  }
}

// Spelled out or, where that is too long, with each leg once.
msg::Route::Nodes nodes_drawn(const evidence::Path& path, const msg::FlatGraph& graph) {
  const msg::Route route(path);
  msg::Route::Nodes nodes = route.spelled_out(graph).value_or(route.outline());
  std::ranges::copy(path.cycle, std::back_inserter(nodes));
  return nodes;
}

bool is_timing_of(const msc::OrderedChart* chart, const evidence::Timing* timing) {
  return chart != nullptr && timing != nullptr && !chart->chart().events.empty() &&
         std::ranges::any_of(timing->moments, [&](const evidence::Timing::Moment& moment) {
           return moment.point.event == chart->chart().events.front().key;
         });
}

// With a timing, to scale.
Panel draw_path(const msg::FlatGraph& graph, std::span<const explore::Digraph::Vertex> nodes, const Marks& marks,
                const evidence::Timing* timing) {
  msc::Rules rules = graph.specification().rules();
  for (const Written& item : rules.declarations.written) rules.watched.push_back(item.is_requirement());
  const Scene scene(graph, msg::timing_of(graph, rules, nodes), marks);
  return timing != nullptr ? draw_to_scale(scene, *timing, marks) : draw_in_rows(scene);
}

// A path is one of the graph in which it was found.
msg::FlatGraph graph_of(const evidence::Path* path, const msg::Specification& specification, msg::DiagramId root) {
  if (path == nullptr) return flat_for_drawing(specification, root, evidence::Folding::large);
  return flat_for_drawing(path->is_interleaved ? specification.interleaved() : specification, root, path->folding);
}

}  // namespace

std::string draw_diagrams(const msg::Specification& specification, const Findings& findings, const Marks& marks,
                          const PictureOptions& options) {
  std::vector<Panel> panels{findings.caption()};
  std::string sources;
  for (const msg::DiagramId root : specification.document().roots) {
    const evidence::Path* path = marks.path();
    if (path != nullptr && (path->empty() || path->root != root)) path = nullptr;
    const msg::FlatGraph graph = graph_of(path, specification, root);
    if (options.to_scale && path == nullptr && !is_timing_of(specification.chart(root), marks.timing())) continue;
    const msg::Route::Nodes nodes = path != nullptr ? nodes_drawn(*path, graph) : msg::Route::Nodes();
    if (options.as_dot || (specification.chart(root) == nullptr && !options.to_scale)) {
      const DotGraph dot = graph_picture(graph, marks, nodes, findings.has_failure() ? Ink::fault : Ink::timing);
      if (options.as_dot) {
        sources += dot.source();
        continue;
      }
      panels.push_back(dot.panel(options));
    }
    const evidence::Timing* timing = options.to_scale ? marks.timing() : nullptr;
    if (path != nullptr) {
      panels.push_back(draw_path(graph, nodes, marks, timing));
      continue;
    }
    for (const explore::Digraph::Vertex node : msg::first_uses_of_charts(graph))
      panels.push_back(draw_path(graph, std::array{node}, marks, timing));
  }
  return options.as_dot ? sources : stacked_svg(panels);
}

Panel draw_chart(msg::Document document, std::span<const Time> times) {
  const msg::Specification specification(std::move(document));
  const msg::DiagramId root = specification.document().roots.front();
  const msg::FlatGraph graph = flat_for_drawing(specification, root);
  const Scale& scale = specification.bounds().scale;
  evidence::Timing timing{.places = scale.exponent() + kTimeDigits};
  for (std::uint32_t index = 0; index < times.size(); ++index)
    timing.moments.push_back({{index, specification.chart(root)->chart().events.at(index).key}, times[index]});
  return draw_path(graph, msg::first_uses_of_charts(graph), Marks(scale), times.empty() ? nullptr : &timing);
}

}  // namespace taut::draw
