// From a file to its report. Nothing here throws: bad input is `refused`, and any other mishap `unknown`.
#pragma once

#include <filesystem>

#include "base/control.h"
#include "formats/constants.h"
#include "formats/report.h"
#include "tcsp/settings.h"

namespace taut {

enum class Action : std::uint8_t { check, tighten, export_smtlib };

struct Request {
  Action action = Action::check;
  std::vector<std::string> properties{};  // none: the usual ones
  std::string format{};                   // empty: by the file's suffix
  Defines defines{};
  // Where `tighten` writes the input back, unless it has no behaviour.
  std::optional<std::filesystem::path> output{};
  Settings settings{};
  Resources resources{};  // for each file
};

Report run_file(const std::filesystem::path& path, const Request& request);
Report run_text(const std::filesystem::path& name, std::string_view text, const Request& request);

}  // namespace taut
