// The answers about networks, charts and graphs.
#pragma once

#include <map>

#include "evidence/answer.h"
#include "evidence/charts.h"
#include "evidence/requirements.h"

namespace taut::evidence {

using Timed = std::variant<Contradiction, Witness, Forced, Reached, Aside, LeftOut, WrittenBack, FixedPoint, NoRun,
                           LoopBounds, Unused, Narrowed, Race, UnorderedEnds, ImproperSpan, ImproperTimer, Overtaking,
                           DeadEnd, Livelock, NonLocalChoice, Flood, Judgement, Discarding>;
using TimedAnswer = Answer<Timed>;

// The values of two points' difference, for `--all-pairs`.
struct PairValues {
  Point from;
  Point to;
  IntervalSet values;
};

// Values that go on for ever: the pattern, and the pattern moved by each multiple of the length.
struct Period {
  IntervalSet pattern;
  Ticks length;

  friend bool operator==(const Period&, const Period&) = default;
};

// With `holds` the values are exact, and with `unknown` they are supersets.
struct Tightening {
  TimedAnswer answer;
  std::vector<IntervalSet> values;  // by WrittenId
  std::vector<PairValues> pairs{};
  // The values of each `default` set, by the event that uses it.
  std::map<std::pair<Position, std::uint32_t>, IntervalSet> uses{};
  // By WrittenId. From the pattern on, such a set has only these of its `values`.
  std::map<std::uint32_t, Period> periods{};
};

}  // namespace taut::evidence
