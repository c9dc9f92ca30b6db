#include "write/file_error.h"

#include "write/report.h"

namespace taut::write {

FileError::FileError(const std::filesystem::path& path, const InputError& error, std::string_view text)
    : std::runtime_error(to_diagnostics(
          {.file = path.string(),
           .refusal = {{{error.position, error.what()}, text.empty() ? "" : excerpt_at(text, error.position)}}})) {}

}  // namespace taut::write
