// The discrete side of a network, or of some of its processes: which edges fire together, and what that demands of
// the clocks.
#pragma once

#include <functional>

#include "automata/clock_limits.h"
#include "automata/evaluator.h"
#include "explore/states.h"

namespace taut::automata {

// The location of each process, and then the integers.
using Values = std::vector<std::int32_t>;
// Edges that fire together, in the order of their updates.
using Transition = std::vector<std::uint32_t>;

// In this folder a cut is one of the unfolding, so the bound on a difference has another name.
using DifferenceBound = base::Cut;

// `clock`, or else its negation, lies below `bound`.
struct ClockBound {
  std::uint32_t clock;
  std::uint32_t process;
  bool is_upper;
  DifferenceBound bound;
};

// What all searches of one group of processes share.
class Tables {
 public:
  // No sync joins a member with another process. Without members, it is the whole network.
  Tables(const System& whole, const StaticLimits& clock_limits, Work work, std::vector<std::uint32_t> processes = {});

  // Throws Undecided beyond their limit.
  [[nodiscard]] std::vector<Values> initial_states() const;
  [[nodiscard]] std::size_t width() const { return packing_.width(); }
  void pack(const Values& values, explore::StateWord* state) const;
  void unpack(const explore::StateWord* state, Values& values) const;
  [[nodiscard]] const Location& location(const Values& values, std::uint32_t process) const {
    return system.processes[process].locations[values[process]];
  }
  // How far a transition takes its processes round their cycles. Paths that meet again have gone equally far, so a
  // search in this order has all zones of a state at hand before it goes on from any.
  [[nodiscard]] std::uint32_t progress(const Transition& transition) const {
    std::uint32_t sum = 0;
    for (const std::uint32_t edge : transition) sum += progress_[edge];
    return sum;
  }

  const System& system;
  const StaticLimits& limits;
  Work budget;  // of the loops of one edge
  std::vector<std::uint32_t> members;

 private:
  friend class Stepper;
  struct Exits {
    std::vector<std::uint32_t> alone;
    std::vector<std::uint32_t> joint;  // by event
    std::vector<std::uint32_t> syncs;  // whose first plain member has an edge here
  };

  void find_exits();
  void find_progress();

  explore::Packing packing_;
  std::vector<std::pair<explore::Field, std::int32_t>> fields_;  // each with its least value
  std::vector<std::vector<Exits>> exits_;
  std::vector<std::uint32_t> weak_syncs_;
  std::vector<std::uint32_t> progress_;
};

// For one thread. Its functions throw StepError.
class Stepper {
 public:
  explicit Stepper(const Tables& tables)
      : tables_(tables), system_(tables.system), evaluator_(system_, tables.budget) {}

  // Whatever their guards say, and always in the same order.
  void for_each_transition(const Values& from, const std::function<void(const Transition&)>& visit);
  // Fills `guard`. False if the integers forbid the transition.
  bool is_enabled(const Values& from, const Transition& transition);
  // Fills `next` and `resets`.
  void fire(const Values& from, const Transition& transition);
  // Fills `invariant`, for these processes, and `time_passes`. False if the integers break an invariant.
  bool enter(const Values& state, std::span<const std::uint32_t> processes);

  std::vector<ClockBound> guard;
  Values next;
  std::vector<Reset> resets;
  std::vector<ClockBound> invariant;
  bool time_passes = true;

 private:
  bool add_bounds(const Guard& demanded, std::uint32_t process, const Values& state,
                  std::vector<ClockBound>& bounds) const;
  void join(const Sync& sync, std::size_t member, const Values& from, const std::function<void()>& offer);

  const Tables& tables_;
  const System& system_;
  Evaluator evaluator_;
  Transition transition_;
};

// The clocks that a state's zone has, numbered from 1 in the order of their processes.
class ActiveClocks {
 public:
  explicit ActiveClocks(const Tables& tables) : tables_(tables), places_(System::elements_of(tables.system.clocks)) {}

  void find(const Values& state);
  // 0 if it is not active.
  [[nodiscard]] std::uint32_t place(std::uint32_t clock) const { return places_[clock]; }

  // By place. The first entry stands for zero.
  std::vector<std::uint32_t> clocks{0};
  std::vector<dbm::ClockLimits> limits;

 private:
  const Tables& tables_;
  std::vector<std::uint32_t> places_;
};

// Which of some labels each location has, one bit each.
class Labels {
 public:
  // Throws InputError for a label that no location has, or for too many.
  Labels(const System& system, const std::vector<std::string>& wanted);

  [[nodiscard]] std::uint64_t all() const { return all_; }
  [[nodiscard]] std::uint64_t of(const Values& state, std::span<const std::uint32_t> processes) const {
    std::uint64_t bits = 0;
    for (const std::uint32_t process : processes) bits |= bits_[process][state[process]];
    return bits;
  }

 private:
  std::vector<std::vector<std::uint64_t>> bits_;
  std::uint64_t all_ = 0;
};

}  // namespace taut::automata
