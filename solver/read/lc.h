// Reads logical clocks in the text of Light-CCSL, and formulas about them.
#pragma once

#include "ccsl/specification.h"
#include "explore/temporal.h"
#include "text/input.h"

namespace taut::read {

ccsl::Specification read_lc(text::Input input);

// Its atoms are `tick(c)`, or just `c`. Throws InputError.
explore::TemporalFormula read_ltl(std::string_view text, const ccsl::Specification& specification);

// Throws InputError if there is no such clock.
ccsl::ClockIndex clock_named(std::string_view name, const ccsl::Specification& specification);

}  // namespace taut::read
