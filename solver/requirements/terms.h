// What the value of a difference is made of, in one timing.
#pragma once

#include "requirements/course.h"

namespace taut::requirements {

// The path, the timing, the value that it shows, and its terms.
evidence::Example example_of(const Course& course, const msg::FlatGraph& graph);

// From the last point that the two of the pair have in common.
evidence::Terms terms_of(const Course& course);

// The steps without an upper end that can delay the second point but not the first, and the loops in between. The
// course needs no schedule.
evidence::Unbounded unbounded_steps(const Course& course, const msg::FlatGraph& graph);

}  // namespace taut::requirements
