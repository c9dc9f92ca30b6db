// Pictures of files, as SVG, with the findings of a report marked in them. All throw InputError beyond their limits.
#pragma once

#include "draw/graphviz.h"
#include "draw/options.h"
#include "msg/building/specification.h"
#include "write/report.h"

namespace taut::draw {

// Each root in turn. Below a graph comes the chart of the finding's path or, without one, each of its charts.
std::string draw_diagrams(const msg::Specification& specification, const write::Report& report,
                          const PictureOptions& options);

std::string draw_network(const tcsp::Problem& problem, const tcsp::Naming& naming, const write::Report& report,
                         const PictureOptions& options);

// The finding's trace as a chart if it has one, and otherwise the graph.
std::string draw_trace_or_graph(const write::Report& report, const PictureOptions& options,
                                const std::function<DotGraph()>& graph);

}  // namespace taut::draw
