// A network as its points and constraints.
#pragma once

#include "draw/graphviz.h"
#include "draw/marks.h"
#include "tcsp/problem.h"

namespace taut::draw {

DotGraph network_picture(const tcsp::Problem& problem, std::span<const tcsp::NamedPoint> points,
                         const std::vector<Written>& written, const Marks& marks, bool shows_times);

}  // namespace taut::draw
