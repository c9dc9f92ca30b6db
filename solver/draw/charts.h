// Pictures of charts and graphs. All throw InputError beyond their limits.
#pragma once

#include "draw/marks.h"
#include "msg/building/specification.h"

namespace taut::draw {

// Each root in turn. A chart is shown as it was drawn, and below it what it refers to. Below a graph comes the chart of
// the finding's path or, without one, each of its charts.
std::string draw_diagrams(const msg::Specification& specification, const Findings& findings, const Marks& marks,
                          const PictureOptions& options);

// The document is one basic chart. With a time for each of its events it is drawn to scale, and with none in rows.
Panel draw_chart(msg::Document document, std::span<const Time> times = {});

}  // namespace taut::draw
