// Pictures of files, as SVG, with the findings of a report marked in them. All throw InputError beyond their limits.
#pragma once

#include "formats/pictures/graphviz.h"
#include "formats/pictures/options.h"
#include "formats/report.h"
#include "msg/specification.h"

namespace taut {

// Each root in turn. Below a graph comes the chart of the finding's path or, without one, each of its charts.
std::string draw_diagrams(const Specification& specification, const Report& report, const PictureOptions& options);

std::string draw_network(const Problem& problem, const Naming& naming, const Report& report,
                         const PictureOptions& options);

// The finding's trace as a chart if it has one, and otherwise the graph.
std::string draw_trace_or_graph(const Report& report, const PictureOptions& options,
                                const std::function<DotGraph()>& graph);

}  // namespace taut
