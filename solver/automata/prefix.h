// A finite complete prefix of the symbolic unfolding (Cassez, Chatain and Jard, 2006): the events and places of all the
// configurations that the search keeps, with constraints on their dates. Every reachable vector of locations is a cut.
//
// Whether an event can happen at a date may depend on places that it does not consume. A safe representative is a set
// of places, its own among them, that allows no date at which the event has no enabling cut. In the extended
// unfolding the event has one copy for each, with read arcs from the other places.
#pragma once

#include "automata/stepper.h"
#include "base/control.h"

namespace taut::automata {

struct Prefix {
  // The date in question, minus that of an event, is in this interval. Event 0 is the start, at date 0.
  struct Constraint {
    std::uint32_t since;
    Interval values;
  };
  struct Integers {
    std::uint32_t array;
    std::vector<std::int32_t> values;
  };
  struct Place {
    std::uint32_t process;
    std::uint32_t location;
    std::uint32_t producer;
    std::vector<Constraint> invariant{};
    std::vector<Integers> integers{};  // those that only its process uses
  };
  struct Representative {
    std::vector<std::uint32_t> read;
    Interval dates;  // at which this copy can happen; may be empty
  };
  struct Event {
    Transition transition{};
    std::vector<std::uint32_t> consumed{};
    std::vector<std::uint32_t> produced{};
    std::vector<Constraint> guard{};  // with the lower ends of the invariants that it enters
    bool fires = false;               // some reachable cut has it in its past
    bool is_cutoff = true;            // nothing follows it in the prefix
    std::vector<Representative> representatives{};
  };
  struct SymbolicCut {
    std::vector<std::uint32_t> places;
    Interval dates;  // empty if it cannot be reached
  };

  // The network has no obstacle to unfolding. Throws StepError.
  Prefix(const System& system, Control& control);

  void find_representatives(Control& control);
  // The events before these places, ascending, without the start.
  [[nodiscard]] std::vector<std::uint32_t> past_of(std::vector<std::uint32_t> later) const;

  std::vector<Place> places;
  std::vector<Event> events;
  std::vector<SymbolicCut> cuts;  // each of one group of processes
  std::size_t groups = 0;

 private:
  // The dates that these places allow, with their past. With a guard, those at which it holds too.
  [[nodiscard]] Interval dates_of(const std::vector<std::uint32_t>& held, std::span<const Constraint> guard,
                                  Control& control) const;
};

// An event of the prefix, at a date or at any.
struct TimedEvent {
  std::uint32_t event;
  std::optional<Time> date;
};

// Whether some run has all these events. The run may need more than the prefix holds, so this searches the zones of
// a network in which each process must first take its share of them. Throws StepError.
evidence::AutomataAnswer extends_to_run(const System& system, const Prefix& prefix,
                                        const std::vector<TimedEvent>& wanted, Control& control);

}  // namespace taut::automata
