// The command `diff`. It returns its exit status.
#pragma once

#include "arguments.h"

namespace taut::command {

int compare_revisions(const Arguments& arguments);

}  // namespace taut::command
