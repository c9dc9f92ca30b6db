// What is known of one requirement, or of one assumption.
#pragma once

#include "evidence/timing.h"

namespace taut::evidence {

// The true values of a difference lie between the two sets.
struct Values {
  IntervalSet certain{};
  IntervalSet possible{};
  bool are_extremes = false;  // the sets are intervals, of which only the ends are known to be taken
};

// The worst of a requirement's values: the furthest outside its set or, if there is none, the nearest to leaving it.
// Times are in tenths of a tick, as the worst may lie in the middle of a gap, and missing where they are endless.
struct WorstCase {
  bool is_met = true;
  IntervalSet around{};  // values at or next to it
  std::optional<Int128> value{};
  std::optional<Int128> distance{};
  bool is_reached = true;
  // Whether it is the greatest of the values, or the least. It is neither inside a gap of the required set.
  std::optional<bool> is_greatest{};
};

// A step that leads to an event, or the free start of its participant. It is unstated if it has no written set.
struct Source {
  enum class Kind : std::uint8_t { delay, wait, start };

  Kind kind;
  WrittenId written{};
  EventKey event{};
};

// The steps that set the time of a difference's second point, less those that set the first.
struct Terms {
  struct Term {
    Int128 length;
    Source source;
  };

  std::vector<Term> terms{};
  int places = 0;  // as in Decimal
};

// Why nothing bounds a difference.
struct Unbounded {
  std::vector<Source> steps{};
  std::vector<Position> loops{};
  std::vector<WrittenId> lacking_upper_end{};  // in a network
  std::vector<WrittenId> lacking_lower_end{};
};

// A timing that shows a worst case.
struct Example {
  Witness witness{};
  Decimal value{};
  Terms terms{};
  std::optional<Sum> bounds{};  // in a network, in place of the terms
};

struct Judgement {
  enum class Outcome : std::uint8_t {
    met,
    violated,
    missed,     // its first event can happen without its second
    no_timing,  // its events are on a path, but in no timing
    no_path,
    undecided,
  };
  // Why there is no example, or no contradiction.
  enum class Lack : std::uint8_t { none, too_long, too_many_rows, stopped, cannot_go_on, cyclic_order };

  WrittenId written;  // if it is no requirement, it is a limit that the stated times must fit into
  IntervalSet required;
  Outcome outcome = Outcome::undecided;
  Values values{};
  WorstCase worst{};
  std::optional<Reason> doubt{};  // if it is undecided, or the search for an example was stopped
  bool is_exact = true;           // otherwise the worst case is only a bound
  bool is_prominent = false;      // it is violated, or the nearest to that
  std::optional<Example> example{};
  Unbounded unbounded{};
  std::optional<Contradiction> contradiction{};
  Lack lack = Lack::none;

  [[nodiscard]] bool fails() const { return outcome >= Outcome::violated && outcome <= Outcome::no_timing; }
  // First the violation that misses by most, and last the greatest margin.
  [[nodiscard]] std::pair<int, Int128> urgency() const {
    if (fails()) return {worst.distance ? 1 : 0, -worst.distance.value_or(0)};
    return {worst.distance ? 2 : 3, worst.distance.value_or(0)};
  }
};

// An assumption that discards the timings in which the stated times add up to these values.
struct Discarding {
  WrittenId written;
  IntervalSet values;
  Terms terms{};
};

}  // namespace taut::evidence
