// The picture of automata or machines: the run of a finding as a chart, or else a graph.
#pragma once

#include "draw/findings.h"
#include "draw/graphviz.h"
#include "msg/building/document.h"

namespace taut::draw {

// `run` is the chart of the chosen finding, if it has one. To scale, each of its events has an absolute time. `graph`
// is called only if it is needed.
std::string draw_run_or_graph(const Findings& findings, std::optional<msg::Document> run, const PictureOptions& options,
                              const std::function<DotGraph()>& graph);

}  // namespace taut::draw
