// The requirements of charts and graphs: what can really happen, and not only what is drawn.
//
// First the stated times alone, with every other step at its least, must fit into each *limit*: a timer that nothing
// else bounds, or a diagram's `time`. Then the requirements are judged, without the upper ends of the limits that the
// stated times pass. Last come the assumptions that discard stated times.
#pragma once

#include "requirements/survey.h"

namespace taut::requirements {

// Whether the file has a requirement, or a limit that counts without one.
bool has_something_to_judge(const msg::Specification& specification, const Control& control);

// Throws InputError if it has not, or if it has a slip that would let a requirement pass.
evidence::TimedAnswer check_requirements(const msg::Specification& specification, const msg::Options& options,
                                         Control& control, SurveyMethod method = SurveyMethod::all);

}  // namespace taut::requirements
