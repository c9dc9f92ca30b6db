// Timers that are required to be stopped, but guard nothing, and so would always pass.
#pragma once

#include "read/sequence/draft.h"

namespace taut::read::sequence {

// A remark on each stop that no receipt separates from its start, where the diagram shows that one was meant to.
std::vector<Remark> idle_timers(const Draft& draft, const msc::Declarations& declarations);

}  // namespace taut::read::sequence
