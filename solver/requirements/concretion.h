// From the zones along a run to one timing of it.
//
// A search over the whole run's network has to guess for each receipt whether it waits, which is hard where the value
// asked for is an extreme. The zones let each move make its choices by itself: backward from the value, and then
// forward to the end.
#pragma once

#include "msg/timed/observing.h"
#include "requirements/course.h"

namespace taut::requirements {

// A timing of the run in which one of these uses of the set has one of these values, if there is one.
std::optional<Course> course_on(const msg::FlatGraph& graph, const msc::Rules& rules, msg::Route::Nodes nodes,
                                tcsp::Uses uses, WrittenId written, const IntervalSet& values, Control& control);
std::optional<Course> course_on(const msg::Passage& passage, const msc::Rules& rules, tcsp::Uses uses,
                                WrittenId written, const IntervalSet& values, Control& control);

}  // namespace taut::requirements
