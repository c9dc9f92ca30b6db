// The questions about a file of charts and graphs. Each covers all of its roots.
#pragma once

#include "base/answer.h"
#include "msg/specification.h"
#include "tcsp/settings.h"

namespace taut {

Answer check_proper(const Specification& specification, Control& control);
Answer check_consistent(const Specification& specification, const Settings& settings, Control& control);
Answer check_weakly_consistent(const Specification& specification, const Settings& settings, Control& control);
Answer check_race_free(const Specification& specification, const Settings& settings, Control& control);
Tightening tighten_diagrams(const Specification& specification, const Settings& settings, Control& control);

}  // namespace taut
