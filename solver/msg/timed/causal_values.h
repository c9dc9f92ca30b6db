// The values that the sets of basic charts take in causal order, where a message need not arrive in its drawn turn.
//
// A race is a timing in that order. Sets that are narrowed no further than these values keep every such timing, and so
// every race. This costs one tightening, whereas listing the races of a long chart takes far longer.
#pragma once

#include "explain/options.h"
#include "msg/building/specification.h"

namespace taut::msg {

// By WrittenId. Nothing if a root is a graph, or if the values are not exact.
std::optional<std::vector<IntervalSet>> find_causal_values(const Specification& specification, const Options& options,
                                                           Control& control);

}  // namespace taut::msg
