// Which of the values of a difference is the worst for a requirement.
#pragma once

#include <optional>

#include "evidence/requirements.h"

namespace taut::explain {

// `values` is not empty. A lower end of 0 that is kept does not count as near, since most differences cannot be less.
evidence::WorstCase worst_case(const IntervalSet& values, const IntervalSet& required);

}  // namespace taut::explain
