// The questions about a file of charts and graphs. Each covers all of its roots.
#pragma once

#include "evidence/answer.h"
#include "explain/settings.h"
#include "msg/building/flat.h"

namespace taut::msg {

evidence::Answer check_consistent(const Specification& specification, const explain::Settings& settings,
                                  Control& control);
evidence::Answer check_weakly_consistent(const Specification& specification, const explain::Settings& settings,
                                         Control& control);
evidence::Answer check_race_free(const Specification& specification, const explain::Settings& settings,
                                 Control& control);
using UntimedCheck = evidence::Answer (*)(const FlatGraph&, Control&);
evidence::Answer check_untimed(const Specification& specification, std::span<const UntimedCheck> checks,
                               Control& control);
evidence::Tightening tighten_diagrams(const Specification& specification, const explain::Settings& settings,
                                      Control& control);

}  // namespace taut::msg
