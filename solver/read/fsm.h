// Reads communicating machines in the text of KMC, with local steps, progress marks and faulty channels.
#pragma once

#include "machines/system.h"
#include "text/input.h"

namespace taut::read {

machines::System read_fsm(text::Input input);
}  // namespace taut::read
