// What the evidence about networks, charts and graphs is made of. Times are in the ticks of the file's Scale.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "base/reason.h"

namespace taut::evidence {

// Numbers the events of all charts of one file.
using EventKey = Id<struct EventKeyTag>;
// A node of the flat graph that a Path names.
using Node = std::uint32_t;

// So many ticks, divided by 10^places.
struct Decimal {
  Int128 digits = 0;
  int places = 0;
};

// The `count`th time that a path comes to a node of this one's name. Both are 0 outside graphs.
struct Visit {
  Node node = 0;
  std::uint32_t count = 0;

  friend auto operator<=>(Visit, Visit) = default;
};

// A network's point by its index, or an event by its key and its index in its chart. In a chart, a point without an
// event is time 0.
struct Point {
  std::uint32_t index = 0;
  EventKey event{};
  Visit visit{};
};

// It has passed the checker.
struct Timing {
  struct Moment {
    Point point;
    Int128 time;
  };

  std::vector<Moment> moments{};  // earliest first, and from 0
  int places = 0;                 // as in Decimal
};

template <class Item>
struct Leg {
  std::vector<Item> items;
  std::uint64_t times = 1;
  std::vector<Leg> inner{};  // in place of the items, where what is repeated has repetitions of its own
};

// Which counted loops of a flat graph have their body once, as a cycle, and not once for each round.
// `all` is for testing the methods for folds, so none of them then falls back on unrolling if it can help it.
enum class Folding : std::uint8_t { none, large, all };

// Through a graph. It has no legs in a network or a basic chart.
struct Path {
  std::uint32_t root = 0;
  bool is_interleaved = true;  // whether the flat graph has each `par` multiplied out
  Folding folding = Folding::none;
  std::vector<Leg<Node>> legs{};
  std::vector<Node> cycle{};  // that follows for ever; it begins and ends with one node
  bool is_cut_before = false;
  bool is_cut_after = false;

  [[nodiscard]] bool empty() const { return legs.empty() && cycle.empty(); }
};

// Bounds around a cycle of constraints, which add up to less than nothing.
struct Sum {
  // `bound` is an upper end, or a lower end negated.
  struct Term {
    WrittenId cause;
    Cut bound;
    std::uint64_t times = 1;
  };

  std::vector<Term> terms;
  bool is_closest_choice = false;  // of intervals, where the conflict rests on gaps

  [[nodiscard]] Int128 miss() const {
    Int128 total = 0;
    for (const Term& term : terms) total -= Int128{term.bound.value()} * term.times;
    return total;
  }
};

// Sets that cannot all hold.
struct Conflict {
  // Where the terms of the sum are too many: how much wider the largest set would have to be.
  struct Shortfall {
    WrittenId largest;
    Ticks miss;
  };

  std::vector<WrittenId> members{};  // in the order of the file, and each once
  bool is_irreducible = false;       // whether each was shown to be needed
  std::optional<Sum> sum{};
  std::optional<Shortfall> shortfall{};
  bool is_sum_cut_off = false;  // by a limit
};

// Each event comes before the next, and the last before the first.
struct OrderCycle {
  std::vector<EventKey> events;
};

// Why there is no timing.
struct Contradiction {
  std::variant<Conflict, OrderCycle> cause;
  Path path{};
  bool is_sharp = false;         // with one round fewer, the path has a timing
  bool is_shortest_run = false;  // and no other run has one either
};

// One timing of a network, a chart or a run.
struct Witness {
  std::optional<Timing> timing;  // nothing if it is too long to list
  Path path{};
};

// Why a set does not take the values of `gap`.
struct Forced {
  WrittenId written;
  Interval gap;
  Path path{};
  std::optional<Conflict> conflict{};  // nothing if the path could then not go on for ever
  std::optional<Sum> sum{};            // of the other sets, where that is the bound itself
};

// A timing at, or next to, an end of a tightened set.
struct Reached {
  WrittenId written;
  Ticks end;
  Witness witness{};
  Decimal value{};
};

// What `explain` has to say about a set, or about all, where there is no sum to show.
struct Aside {
  enum class Kind : std::uint8_t { on_no_run, takes_all_values, nothing_tightened, more_tightened };

  Kind kind;
  WrittenId written{};
  std::size_t count = 0;
};

// Something is missing from the answer, although its verdict stands.
struct LeftOut {
  enum class Kind : std::uint8_t { values, assumptions };

  Kind kind;
  Reason reason;
};

// What `tighten --output` wrote, where that is not the tight sets.
struct WrittenBack {
  enum class Kind : std::uint8_t { wider, as_given, nothing };

  Kind kind;
  std::vector<std::pair<WrittenId, IntervalSet>> wider{};
};

}  // namespace taut::evidence
