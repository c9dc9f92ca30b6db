// What all searches of one group of processes share, and what follows from their locations alone.
#pragma once

#include "automata/clock_bound.h"
#include "automata/clock_limits.h"
#include "base/index_table.h"
#include "explore/states.h"

namespace taut::automata {

// The location of each process, and then the integers.
using Values = std::vector<std::int32_t>;
// Edges that fire together, in the order of their updates.
using Transition = std::vector<std::uint32_t>;

// A short name for a transition. Two may share one.
inline std::uint32_t mark_of(const Transition& transition) {
  std::uint64_t hash = 0;
  for (const std::uint32_t edge : transition) hash = mixed(hash, (std::uint64_t{transition.size()} << 32) | edge);
  return hash >> 32;
}

class Tables {
 public:
  // No sync or channel joins a member with another process. Without members, it is the whole network.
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
  bool has_priorities;
  // Whether each step takes one zone to one zone: no guard is negated, and none has a difference of clocks.
  bool is_plain;

 private:
  friend class Stepper;
  struct Receiver {
    std::uint32_t channel;
    std::uint32_t edge;
  };
  struct Exits {
    std::vector<std::uint32_t> alone;
    std::vector<std::uint32_t> joint;  // by event
    std::vector<std::uint32_t> syncs;  // whose first plain member has an edge here
    std::vector<std::uint32_t> sending;
    std::vector<std::uint32_t> urging;     // those of them whose channel is urgent
    std::vector<Receiver> receiving;       // by channel
    std::vector<std::uint32_t> listening;  // on a channel that the state chooses
  };

  // What a location demands while a process is in it.
  struct Stay {
    ClockBounds invariant{};
    bool is_fixed = false;  // whatever the integers are; otherwise the invariant is left empty
    bool stops_time = false;
  };

  [[nodiscard]] Stay stay_in(const Location& location, std::uint32_t process) const;
  void find_exits();
  void add_channel_edge(std::uint32_t index);
  void find_progress();

  explore::Packing packing_;
  std::vector<std::pair<explore::Field, std::int32_t>> fields_;  // each with its least value
  std::vector<std::vector<Stay>> stays_;                         // by process and location
  std::vector<std::vector<Exits>> exits_;
  std::vector<std::uint32_t> weak_syncs_;
  std::vector<std::vector<std::uint32_t>> listeners_;  // by channel, the processes that may receive on it, ascending
  bool has_urgent_sends_ = false;
  std::vector<std::uint32_t> progress_;
};

// The clocks that a state's zone has, numbered from 1 in the order of their processes.
class ActiveClocks {
 public:
  explicit ActiveClocks(const Tables& tables)
      : tables_(tables), places_(System::elements_of(tables.system.clocks) + 1) {}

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
  [[nodiscard]] std::uint64_t at(std::uint32_t process, std::uint32_t location) const {
    return bits_[process][location];
  }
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
