// A network whose points have names and whose constraints have places in a file, and the questions asked of it.
#pragma once

#include <functional>

#include "evidence/answer.h"
#include "tcsp/schedule.h"
#include "tcsp/solve.h"

namespace taut::tcsp {

// A written set that bounds, or measures, one difference.
struct Use {
  WrittenId written;
  Pair pair;
  Position event{};  // that uses a `default`
};

// Adds to what is known of this use, if it is one of a `default`.
inline void record_use(evidence::UseValues& known, const Use& use, const IntervalSet& values) {
  if (use.event.line == 0) return;
  IntervalSet& own = known[{use.event, use.written}];
  own = own | values;
}

struct Problem {
  Network network;
  std::vector<WrittenId> causes;  // by constraint; not valid for what is taken for granted, such as a chart's order
  std::vector<Use> uses;
  std::vector<Use> required{};  // these bound nothing
  std::vector<Use> missed{};    // deadlines whose second event does not come; both points are the first
  std::vector<Use> assumed{};   // where events wait: those that can discard timings

  void add(WrittenId cause, Pair pair, const IntervalSet& values) {
    network.add(pair, values.pieces());
    causes.push_back(cause);
  }
  void add_order(PointId earlier, PointId later) {
    network.add_order(earlier, later);
    causes.emplace_back();
  }
};

using Uses = std::vector<Use> Problem::*;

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

}  // namespace taut::tcsp
