// The answers about a network: a schedule or a conflict, and the values of its sets.
#pragma once

#include <functional>

#include "evidence/timed.h"
#include "explain/options.h"
#include "tcsp/problem.h"

namespace taut::explain {

// The points of a network that timings show, each with what it stands for.
using ShownPoints = std::vector<std::pair<PointId, evidence::Point>>;

// The file that a network was made from.
struct Source {
  const std::vector<Written>& written;
  const Bounds& bounds;
  std::function<ShownPoints()> points;
};

evidence::Timing timing_in(const Schedule& schedule, ShownPoints points);
// The same under a scenario of the network.
evidence::Timing show_schedule(const Network& network, const Scenario& scenario, const Source& source,
                               Control& control);

// The problem has no solution. The conflict leaves out what is taken for granted.
Conflict conflict_in(const tcsp::Problem& problem, const Options& options, Control& control);
evidence::Conflict conflict_among(std::vector<WrittenId> members, bool is_irreducible);
evidence::Conflict explain_conflict(const tcsp::Problem& problem, const Options& options, Control& control);

// These two turn Undecided into `unknown`. With a proof, their answer is verified once that has been checked.
evidence::TimedAnswer check_problem(const tcsp::Problem& problem, const Source& source, const Options& options,
                                    Control& control, proof::Text* proof = nullptr);
// A written set gets the union of the values of all its uses.
evidence::Tightening tighten_problem(const tcsp::Problem& problem, const Source& source, const Options& options,
                                     Control& control, proof::Text* proof = nullptr);

}  // namespace taut::explain
