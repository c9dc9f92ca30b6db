// Communicating machines in the text of KMC.
#pragma once

#include "machines/system.h"

namespace taut::write {

// Progress marks and faults are not written.
std::string to_fsm(const machines::System& system);

}  // namespace taut::write
