// Reads networks of timed automata in TChecker's text.
#pragma once

#include <string_view>

#include "automata/system.h"

namespace taut::read {

automata::System read_tck(std::string_view text);

}  // namespace taut::read
