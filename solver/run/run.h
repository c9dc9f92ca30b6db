// From a file to its report. Nothing here throws: bad input is `refused`, and any other mishap `unknown`.
#pragma once

#include <filesystem>

#include "base/control.h"
#include "draw/options.h"
#include "explain/settings.h"
#include "text/constants.h"
#include "write/report.h"

namespace taut::run {

enum class Action : std::uint8_t {
  check,
  tighten,
  explain,
  sweep,
  draw,
  export_smtlib,
  project,
  explore,
  unfold,
  schedule
};

struct Request {
  Action action = Action::check;
  std::vector<std::string> properties{};  // none: the usual ones
  std::string format{};                   // empty: by the file's suffix
  text::Defines defines{};
  // A define that the file does not mention is refused, unless it is one of these, which other files of the run do.
  std::vector<std::string> mentioned_elsewhere{};
  // Where `tighten` writes the input back, unless it has no behaviour, and where a picture goes.
  std::optional<std::filesystem::path> output{};
  std::vector<std::uint32_t> lines{};            // to explain; none: all that are tightened
  std::string varied{};                          // NAME=VALUES, for a sweep
  std::string events{};                          // of an unfolding, which are to extend to a run
  std::optional<std::filesystem::path> chart{};  // where the first trace goes
  std::vector<std::string> policies{};           // of a schedule, with its seed and where its value change dump goes
  std::uint64_t seed = 1;
  std::optional<std::filesystem::path> dump{};
  draw::PictureOptions picture{};
  explain::Settings settings{};
  Resources resources{};  // for each file
};

write::Report run_file(const std::filesystem::path& path, const Request& request);
write::Report run_text(const std::filesystem::path& name, std::string_view text, const Request& request);

}  // namespace taut::run
