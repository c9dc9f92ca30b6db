// A network whose constraints have places in a file.
#pragma once

#include <map>

#include "base/source.h"
#include "tcsp/schedule.h"
#include "tcsp/solve.h"

namespace taut::tcsp {

// A written set that bounds, or measures, one difference.
struct Use {
  WrittenId written;
  Pair pair;
  Position event{};  // that uses a `default`
};

// The values of each `default` set, by the event that uses it.
using UseValues = std::map<std::pair<Position, std::uint32_t>, IntervalSet>;

// Adds to what is known of this use, if it is one of a `default`.
inline void record_use(UseValues& known, const Use& use, const IntervalSet& values) {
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

// A point of a network's file.
struct NamedPoint {
  PointId point;
  std::string name;
  Position position;
};

// Throws Undecided if sums of the network's bounds could overflow.
void require_room(const Network& network);

}  // namespace taut::tcsp
