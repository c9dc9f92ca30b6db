// What the value of a difference is made of, in one timing.
#pragma once

#include "requirements/course.h"

namespace taut::requirements {

// The path, the timing, the value that it shows, and its terms.
evidence::Evidence evidence_of(const Course& course, const msg::FlatGraph& graph);

// "280ms (line 3) + 200ms (line 7) = 480ms": the steps that set the time of the second point, less those that set the
// first, from the last point that they have in common.
std::string terms_of(const Course& course);

// The steps without an upper end that can delay the second point but not the first, and the loops in between. The
// course needs no schedule.
std::vector<Remark> unbounded_steps(const Course& course, const msg::FlatGraph& graph);

}  // namespace taut::requirements
