// Reads and writes communicating machines in the text of KMC, with local steps, progress marks and faulty channels.
#pragma once

#include <string_view>

#include "machines/system.h"

namespace taut {

machines::System read_fsm(std::string_view text);
// Progress marks and faults are not written.
std::string to_fsm(const machines::System& system);

}  // namespace taut
