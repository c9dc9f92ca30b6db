// Replays schedules of logical clocks, and confirms what is said of them. Nothing of the searches is used.
//
// All throw Undecided, with `rejected`, if a step is not allowed or the claim is wrong. Those with a result are false
// if the claim takes more work than the control grants; the steps of the schedule are replayed all the same.
#pragma once

#include <span>

#include "base/control.h"
#include "ccsl/specification.h"
#include "evidence/clocks.h"
#include "explore/temporal.h"

namespace taut::ccsl::checker {

void confirm_steps(const Specification& specification, std::span<const Step> steps);
// No step can follow these.
bool confirm_deadlock(const Specification& specification, std::span<const Step> steps, const Control& control);
// Its loop can be repeated for ever.
bool confirm_endless(const Specification& specification, const evidence::ClockSchedule& lasso, const Control& control);
// With its loop repeated for ever, it breaks the formula.
void confirm_broken(const explore::TemporalFormula& formula, const evidence::ClockSchedule& lasso);

}  // namespace taut::ccsl::checker
