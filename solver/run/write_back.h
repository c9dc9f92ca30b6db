// `tighten --output`: the input again, with its sets replaced by their values.
//
// The values are those of the chart as drawn. Races and requirements are about other timings too, which a narrower set
// may rule out. So the new text is read again, as a user will read it, and must give the input's answers.
#pragma once

#include "run/timed_model.h"

namespace taut::run {

// Returns what is to be added to the answer of the tightening. Throws InputError, and writes
// nothing, if the new file would not mean what the input does.
evidence::TimedAnswer write_back(TimedModel& model, const Job& job, const evidence::Tightening& found);

}  // namespace taut::run
