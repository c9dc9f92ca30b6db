// An error in a manifest, a journal or an output, as the terminal shows it.
#pragma once

#include <filesystem>

#include "base/source.h"

namespace taut::write {

// Bad input, or a failure of the system, in a file that is no problem. `what` is the whole message for the terminal.
class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& path, const InputError& error, std::string_view text = {});
};

}  // namespace taut::write
