// The one proof of a split problem, from the steps that its parts have kept.
//
// Cubes come from halving, so they form a tree, and each halving becomes two `case`s. The parts of a split by ranges
// all cover the same cubes, and each rules out values of its own, so those become `aside`s.
#pragma once

#include "batch/results.h"
#include "text/files.h"

namespace taut::batch {

// The results must have one split problem, which is decided. Throws InputError.
void write_whole_proof(const Results& results, const text::Append& write);

}  // namespace taut::batch
