// The command `generate`. It returns its exit status.
#pragma once

#include "arguments.h"

namespace taut::command {

int generate_problems(const Arguments& arguments);

}  // namespace taut::command
