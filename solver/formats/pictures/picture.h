// Pictures of files, as SVG, with the findings of a report marked in them. All throw InputError beyond their limits.
#pragma once

#include "formats/pictures/options.h"
#include "formats/report.h"
#include "msg/specification.h"

namespace taut {

// Each root in turn. Below a graph comes the chart of the finding's path or, without one, each of its charts.
std::string draw_diagrams(const Specification& specification, const Report& report, const PictureOptions& options);

std::string draw_network(const Problem& problem, const Naming& naming, const Report& report,
                         const PictureOptions& options);

}  // namespace taut
