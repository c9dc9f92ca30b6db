// The duration after a timer's name.
#pragma once

#include "read/z120/context.h"

namespace taut::read::z120 {

// Skips the timer's parameters as well. `set T(30)` is the old spelling of a start.
std::optional<Written> read_duration(Context& context, bool is_start, bool is_old_start);

}  // namespace taut::read::z120
