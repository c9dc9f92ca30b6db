// A solution of difference bounds that leaves slack on as many of them as it cheaply can.
//
// The earliest solution has a whole tree of edges without slack, along which every search by slacks would spread. The
// mean of the earliest and the latest has slack wherever either has. A few rounds then move each point toward the
// middle of the room that its neighbours leave it.
#pragma once

#include <optional>
#include <vector>

#include "base/control.h"
#include "dbm/edge.h"

namespace taut::dbm {

// Nothing if the edges, which are finite, have no solution. Finer weights give more slack.
std::optional<std::vector<Int128>> central_times(std::size_t points, std::span<const Edge> edges, Weights weights,
                                                 const Control& control);

}  // namespace taut::dbm
