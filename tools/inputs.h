// The files that the operands of a command stand for: themselves, those in a folder, or standard input.
#pragma once

#include <map>

#include "arguments.h"

namespace taut::command {

struct Inputs {
  // Throws FileError for a folder that cannot be listed.
  explicit Inputs(const Arguments& arguments);

  std::vector<std::string> files;
  std::vector<bool> is_from_folder;
  std::map<std::size_t, std::string> piped;  // the text of standard input, by its index
  bool has_folder = false;
};

}  // namespace taut::command
