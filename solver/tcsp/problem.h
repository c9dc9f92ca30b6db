// A network whose points have names and whose constraints have places in a file, and the questions asked of it.
#pragma once

#include <functional>

#include "base/answer.h"
#include "tcsp/settings.h"

namespace taut {

// A written set that bounds, or measures, one difference.
struct Use {
  WrittenId written;
  Pair pair;
};

struct Problem {
  Network network;
  std::vector<WrittenId> causes;  // by constraint; not valid for what is taken for granted, such as a chart's order
  std::vector<Use> uses;
  std::vector<Use> required{};  // these bound nothing

  void add(WrittenId cause, Pair pair, const IntervalSet& values) {
    network.add(pair, values.pieces());
    causes.push_back(cause);
  }
  void add_order(PointId earlier, PointId later) {
    network.add_order(earlier, later);
    causes.emplace_back();
  }
};

// A point that schedules show.
struct NamedPoint {
  PointId point;
  std::string name;
  Position position;
};

// Everything needed to put an answer into the file's own terms.
struct Naming {
  const std::vector<Written>& written;
  const Bounds& bounds;
  std::function<std::vector<NamedPoint>()> points;
};

// Throws Undecided if sums of the network's bounds could overflow.
void require_room(const Network& network);

// The times of the named points under a scenario of the network, earliest first. The checker has passed them.
std::vector<Moment> show_schedule(const Network& network, const Scenario& scenario, const Naming& naming,
                                  Control& control);
// The problem has no solution. The conflict leaves out what is taken for granted.
Conflict conflict_in(const Problem& problem, const Settings& settings, Control& control);
Evidence explain_conflict(const Problem& problem, const Naming& naming, const Settings& settings, Control& control);

// These two turn Undecided into `unknown`.
Answer check_problem(const Problem& problem, const Naming& naming, const Settings& settings, Control& control);
// A written set gets the union of the values of all its uses.
Tightening tighten_problem(const Problem& problem, const Naming& naming, const Settings& settings, Control& control);

}  // namespace taut
