// Answers a question about a long graph in all its stages at once.
//
// Each stage assumes that some timing comes to its entry, and that one which reaches its exit can go on to a run. If
// every stage lets a timing through, all these assumptions hold. Otherwise, and wherever a stage has anything but an
// exact `holds`, these functions give nothing, and the graph is to be analysed as a whole.
#pragma once

#include "msg/building/stages.h"

namespace taut::msg {

// Enough to keep many threads busy. None for a small graph.
std::vector<Stage> stages_for_threads(const FlatGraph& graph);

// As `tighten_graph`.
std::optional<evidence::Tightening> tighten_in_stages(const FlatGraph& graph, std::span<const Stage> stages,
                                                      const Options& options, std::set<Position>& used,
                                                      Control& control);

// `holds`, if that shows every path to have a timing. It is verified if it is so in each stage.
std::optional<evidence::TimedAnswer> check_all_paths_in_stages(const FlatGraph& graph, std::span<const Stage> stages,
                                                               const Options& options, Control& control);

}  // namespace taut::msg
