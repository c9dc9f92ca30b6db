// How a file is read where its requirements and limits are judged.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

// Whether the stated times must fit into the set's upper end.
bool is_limit(const Specification& specification, WrittenId id);
// The limits that some path comes to, apart from timers whose timeout another path draws.
std::set<WrittenId> limits_on(const FlatGraph& graph);

FlatGraph required_graph(const Specification& specification, DiagramId root, evidence::Folding folding,
                         const Control& control);
// The bounds must outlive the result.
msc::Rules judging_rules(const Specification& specification, const Bounds& bounds, msc::Semantics semantics,
                         std::span<const WrittenId> watched);
// Of a requirement its set, and of a limit all up to its upper end.
IntervalSet required_of(WrittenId written, const msc::Rules& rules);

}  // namespace taut::msg
