// A report, in the types of the installed header.
#pragma once

#include "taut/taut.h"
#include "write/report.h"

namespace taut::inline v1::api {

Result result_of(write::Report report, write::TextOptions text_options);

}  // namespace taut::inline v1::api
