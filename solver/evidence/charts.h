// The evidence that only charts and graphs have.
#pragma once

#include <array>

#include "evidence/timing.h"

namespace taut::evidence {

// Every path of the root has a timing.
struct FixedPoint {
  std::uint32_t root;
};

// No path of the root reaches a final node.
struct NoRun {
  std::uint32_t root;
};

struct LoopBounds {
  struct Counted {
    Position loop;
    std::uint64_t used;
    std::uint64_t rounds;
  };
  // It is passed at most so often in a row.
  struct Head {
    Node node;
    std::uint64_t most;
  };

  Path graph;  // only names it
  std::vector<Counted> counted;
  std::vector<Head> heads;
};

// No run that has a timing uses these.
struct Unused {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> nodes{};  // a diagram, and a node as it is written there
  std::vector<WrittenId> sets{};
};

// The messages that cannot take all values of their `default`.
struct Narrowed {
  struct Use {
    Position event;
    WrittenId written;
    IntervalSet values;
  };

  std::vector<Use> uses{};
};

struct Race {
  enum class Outcome : std::uint8_t {
    shown,
    shown_above,  // by the timing of an earlier race
    too_long,     // to be shown
    ruled_out,    // by the timing
    undecided,
  };

  EventKey earlier;
  EventKey later;
  Outcome outcome;
  Witness witness{};
};

// A constraint between events that their chart, or else some path, does not order.
struct UnorderedEnds {
  WrittenId written;
  std::vector<EventKey> events{};
};

// The ends of a span do not alternate. Its nodes are those of the diagram as it is written.
struct ImproperSpan {
  enum class Fault : std::uint8_t { opens_twice, never_closes, closes_twice, never_opened };

  WrittenId written;
  std::uint32_t diagram;
  std::uint32_t opening;
  std::uint32_t closing;
  Fault fault;
  std::vector<std::uint32_t> path;
};

// A start whose timer runs at the end, or another event that may find it not running.
struct ImproperTimer {
  EventKey event;
  Path path;
};

struct Overtaking {
  std::array<EventKey, 4> events;  // two receives that are in order, and their sends, which are not
  Path path;
};

// In these three, `node` is the last with a name, or else the start.
struct DeadEnd {
  Node node;
  Path path;
};

struct Livelock {
  Node node;
  Path path;
};

struct NonLocalChoice {
  Node node;
  std::vector<EventKey> beginnings;  // of the ways on; not valid for one without events
  Path path;
};

// On the path's cycle, nothing of the receiver gets back to the sender.
struct Flood {
  EventKey send;
  std::uint32_t receiver;
  Path path;
};

}  // namespace taut::evidence
