// Verifies a schedule by plain comparisons. It shares no arithmetic with the solvers, and runs in release builds too.
#pragma once

#include "tcsp/schedule.h"

namespace taut {

[[nodiscard]] bool meets(const Network& network, const Schedule& schedule);

}  // namespace taut
