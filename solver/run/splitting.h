// Divides one network, script or part into parts whose results can be joined.
#pragma once

#include "read/part.h"
#include "run/request.h"

namespace taut::run {

// At most `count` parts, which are always the same. They view the job's text. The report gets the file's warnings.
// Throws InputError and Undecided.
std::vector<read::Part> split(const Job& job, std::size_t count, write::Report& report);

}  // namespace taut::run
