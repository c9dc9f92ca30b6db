// The command `split`.
#pragma once

#include "arguments.h"

namespace taut::command {

// Returns the exit status.
int split_problem(const Arguments& arguments);

}  // namespace taut::command
