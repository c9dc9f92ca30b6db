// The questions about a file of charts and graphs. Each covers all of its roots.
#pragma once

#include "base/answer.h"
#include "msg/flat.h"
#include "tcsp/settings.h"

namespace taut {

Answer check_proper(const Specification& specification, Control& control);
Answer check_consistent(const Specification& specification, const Settings& settings, Control& control);
Answer check_weakly_consistent(const Specification& specification, const Settings& settings, Control& control);
Answer check_race_free(const Specification& specification, const Settings& settings, Control& control);
using UntimedCheck = Answer (*)(const FlatGraph&, Control&);
Answer check_untimed(const Specification& specification, std::span<const UntimedCheck> checks, Control& control);
Tightening tighten_diagrams(const Specification& specification, const Settings& settings, Control& control);

}  // namespace taut
