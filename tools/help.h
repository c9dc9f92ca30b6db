// What Taut says about itself: the texts around `--help`, the man page and the completion script.
#pragma once

#include "run/commands.h"

namespace taut::command {

std::string introduction();
std::string_view examples();
// What stands below a command's options.
std::string notes_on(run::Action command);
// With line breaks in place of some spaces.
std::string wrapped(std::string text, std::size_t width);

std::string man_page();
std::string completion_script();

}  // namespace taut::command
