// `tighten --output`: the input again, with its sets replaced by their values.
#pragma once

#include "run/actions.h"

namespace taut {

void write_back(const Job& job, const Tightening& found);

}  // namespace taut
