// How the command's process gets its memory.
#pragma once

#include "base/control.h"

namespace taut::command {

// May set a limit on memory, where the control group has one.
void plan_memory(Resources& resources, std::uintmax_t input_bytes = 0);

}  // namespace taut::command
