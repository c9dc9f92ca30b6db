// The answers about a network: a schedule or a conflict, and the values of its sets.
#pragma once

#include "explain/settings.h"
#include "tcsp/problem.h"

namespace taut::explain {

// The times of these points, earliest first.
std::vector<evidence::Moment> moments_of(const Schedule& schedule, std::vector<tcsp::NamedPoint> points,
                                         const Scale& scale);
// The same under a scenario of the network. The checker has passed them.
std::vector<evidence::Moment> show_schedule(const Network& network, const Scenario& scenario,
                                            const tcsp::Naming& naming, Control& control);
// The problem has no solution. The conflict leaves out what is taken for granted.
Conflict conflict_in(const tcsp::Problem& problem, const Settings& settings, Control& control);
evidence::Evidence explain_conflict(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                    Control& control);

// These two turn Undecided into `unknown`.
evidence::Answer check_problem(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                               Control& control);
// A written set gets the union of the values of all its uses.
evidence::Tightening tighten_problem(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                     Control& control);

}  // namespace taut::explain
