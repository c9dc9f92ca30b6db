// Why a set was tightened: for each range that it lost, constraints that rule the range out, and timings at its ends.
#pragma once

#include <memory>

#include "explain/examples.h"

namespace taut::explain {

// The network of one run of a graph, or else of a whole file.
struct RunNetwork {
  tcsp::Problem problem;
  ShownPoints points;
  evidence::Path path{};
};

// Finds a run on which the set may have one of these values. Null if there is none, or it is too long.
using FindRun = std::function<std::shared_ptr<const RunNetwork>(WrittenId, const IntervalSet&)>;

FindRun find_in(RunNetwork only, Control& control);

// `tight` is exact, and not empty. In a graph the constraints are those of the run that comes nearest to the range.
std::vector<evidence::Timed> explain_tightening(WrittenId written, const IntervalSet& given, const IntervalSet& tight,
                                                const FindRun& find, const Options& options, Control& control);

}  // namespace taut::explain
