// Reads communicating machines in the text of KMC, with local steps, progress marks and faulty channels.
#pragma once

#include <string_view>

#include "machines/system.h"

namespace taut::read {

machines::System read_fsm(std::string_view text);
}  // namespace taut::read
