// From a file to its report. Nothing here throws: bad input is `refused`, and any other mishap `unknown`.
#pragma once

#include "run/request.h"

namespace taut::run {

// With `spent`, the model is put there and not freed, which saves time in a process that is about to end.
write::Report run_file(const std::filesystem::path& path, const Request& request,
                       std::shared_ptr<void>* spent = nullptr);
write::Report run_text(const std::filesystem::path& name, std::string_view text, const Request& request);

// Does something else with the file than the request's action, under the same limits and guard.
using Task = std::function<void(const Job&, write::Report&)>;
write::Report run_task(const std::filesystem::path& path, const Request& request, const Task& task);

}  // namespace taut::run
