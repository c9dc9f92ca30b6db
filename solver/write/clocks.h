// The evidence about logical clocks in words.
#pragma once

#include "ccsl/specification.h"
#include "evidence/clocks.h"
#include "write/finding.h"

namespace taut::write {

Finding describe(const ccsl::Specification& specification, const evidence::ClocksEvidence& found);

// For each step, the named clocks that tick in it.
std::vector<std::vector<std::string>> ticking_clocks(const ccsl::Specification& specification,
                                                     const evidence::ClockSchedule& schedule);

}  // namespace taut::write
