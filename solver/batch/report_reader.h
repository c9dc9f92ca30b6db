// A report, back from its JSON. Statistics and the excerpt of a refusal are left out.
#pragma once

#include "write/report.h"

namespace taut::batch {

// Throws a std::exception unless `to_json` wrote the line.
write::Report report_from_json(std::string_view line);

}  // namespace taut::batch
