// The assumptions that discard stated times, and which times those are.
#pragma once

#include "requirements/survey.h"

namespace taut::requirements {

// An upper end does so if the stated times pass it with all other steps at their least. A lower end or a gap does so if
// they fall into it, and no other step can make up for that. `least` gives the surveys with those steps at their least.
std::vector<evidence::Discarding> discarding_assumptions(std::span<const Survey* const> real,
                                                         const std::function<std::vector<const Survey*>()>& least,
                                                         const Control& control);

}  // namespace taut::requirements
