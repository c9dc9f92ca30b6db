// The steps of a network in which each process has a time of its own.
//
// Each process has a date, and each clock the date of its last reset, so all orders of concurrent events give one
// *local* zone (Bengtsson, Jonsson, Lilius and Yi, 1998). This reduction is sound because processes share nothing but
// their syncs, which make their dates equal. So if all dates can be equal at the end, the events sorted by date are a
// run of the network, and every run is of that kind.
#pragma once

#include "automata/abstraction.h"
#include "automata/sight.h"
#include "automata/trail.h"

namespace taut::automata {

// For one thread, and a network without an obstacle to its unfolding. A step leaves its target in `next()` and `zone`.
// Its functions throw StepError and Outgrown.
class alignas(64) LocalTime {
 public:
  // With a sight, an observer takes part in each step that it sees. So these happen in the order in which they are
  // taken.
  explicit LocalTime(const Tables& tables, const Sight* sight = nullptr);

  // These two are false if that is not possible.
  bool start(const Values& initial);
  bool take(const Values& state, const dbm::Zone& from, const Transition& transition);
  // Takes each step that the past of its own processes allows. Returns the first in the file of those in error.
  std::optional<evidence::StepFault> for_each(const Values& state, const dbm::Zone& from, const Stepper::Visit& visit);

  // The dates at which all processes can be at the target together. Unless there are none, it fills `clocks`.
  Interval synchronise();
  // The cells of those clocks, extrapolated.
  std::vector<std::int64_t> widened();
  // A hash of the target, which two may share.
  std::uint32_t hash_of_next();
  [[nodiscard]] const Values& next() const { return stepper.next; }

  // Stands at the end of a path that a search has taken, after its events in any order that their dates allow.
  Follower follow(Path path, Control& control);

  Stepper stepper;
  dbm::Zone zone;
  WideZone clocks;

 private:
  bool restrict(std::span<const ClockBound> bounds);
  bool make_equal(PointId date, PointId other);
  void let_pass(PointId date);
  // The two halves of a step.
  bool begin(const Values& state, const dbm::Zone& from, const Transition& transition);
  bool finish(const Values& state, const Transition& transition);
  void reset(PointId now);
  // Lets the processes wait where they have come. False if they cannot be there.
  bool arrive(std::span<const std::uint32_t> processes);
  [[nodiscard]] bool can_synchronise() const;

  const Tables& tables_;
  const Sight* sight_;
  // Point 0 is the start. The dates follow, with the observer's as the last.
  std::size_t last_date_ = 0;
  std::size_t points_ = 0;
  std::vector<PointId> dates_;    // by process
  std::vector<PointId> origins_;  // by clock
  Stepper lister_;
  ActiveClocks active_;
  std::vector<explore::StateWord> packed_;
  std::vector<std::uint32_t> moving_;
  std::vector<DifferenceBound> to_now_;
  std::vector<DifferenceBound> from_now_;
};

}  // namespace taut::automata
