// The commands `batch` and `report`. Each returns its exit status.
#pragma once

#include "arguments.h"

namespace taut::command {

int solve_suite(const Arguments& arguments);
int report_on_suite(const Arguments& arguments);

}  // namespace taut::command
