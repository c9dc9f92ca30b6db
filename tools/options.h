// The command line, parsed.
#pragma once

#include <variant>

#include "run/run.h"

namespace taut {

struct Analysis {
  std::vector<std::string> files;
  Request request;
  bool json = false;
  TextOptions text;
};

// An exit status, when all that was to do has been done: help, the version, or a complaint about usage.
using Command = std::variant<int, Analysis>;

Command parse_command_line(int count, char** arguments);

}  // namespace taut
