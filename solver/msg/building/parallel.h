// Turns `par` into a choice of basic charts: one for each way to pick a run of every operand.
//
// In such a chart each instance is one coregion, and `before` keeps the order within each operand. An operand with an
// endless loop, a span or a link has no such form, and makes the `par` an obstacle.
#pragma once

#include "msg/building/document.h"

namespace taut::msg {

void expand_parallels(Document& document);

}  // namespace taut::msg
