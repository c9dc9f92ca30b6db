// Reads networks of timed automata in TChecker's text.
#pragma once

#include "automata/system.h"
#include "text/input.h"

namespace taut::read {

automata::System read_tck(text::Input input);

}  // namespace taut::read
