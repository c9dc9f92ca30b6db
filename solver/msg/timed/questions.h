// The questions about a file of charts and graphs. Each covers all of its roots.
#pragma once

#include "evidence/timed.h"
#include "explain/options.h"
#include "msg/building/flat.h"

namespace taut::msg {

evidence::TimedAnswer check_consistent(const Specification& specification, const Options& options, Control& control);
evidence::TimedAnswer check_weakly_consistent(const Specification& specification, const Options& options,
                                              Control& control);
evidence::TimedAnswer check_race_free(const Specification& specification, const Options& options, Control& control);
evidence::Tightening tighten_diagrams(const Specification& specification, const Options& options, Control& control);

}  // namespace taut::msg
