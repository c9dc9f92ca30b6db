// Verifies a schedule by plain comparisons. It shares no arithmetic with the solvers, and runs in release builds too.
#pragma once

#include "base/network.h"
#include "base/schedule.h"

namespace taut::verify {

[[nodiscard]] bool meets(const Network& network, const Schedule& schedule);

}  // namespace taut::verify
