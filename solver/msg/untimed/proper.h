// Whether constraints join ordered events, timers run when they are ended, and spans alternate.
#pragma once

#include "msg/building/specification.h"

namespace taut::msg {

evidence::TimedAnswer check_proper(const Specification& specification, Control& control);

}  // namespace taut::msg
