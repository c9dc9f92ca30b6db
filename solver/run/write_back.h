// `tighten --output`: the input again, with its sets replaced by their values.
//
// The values are those of the chart as drawn. Races and requirements are about other timings too, which a narrower set
// may rule out. So the new text is read again, as a user will read it, and must give the input's answers.
#pragma once

#include "run/actions.h"

namespace taut::run {

// `verdict` is that of the tightening. Returns what is to be added to its answer. Throws InputError, and writes
// nothing, if the new file would not mean what the input does.
evidence::Answer write_back(const Job& job, const evidence::Tightening& found, Verdict verdict);

}  // namespace taut::run
