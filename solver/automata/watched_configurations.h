// The configurations of an unfolding, each with the memory of a watcher, and the events between them.
//
// They are cut off as in configurations.h, and an event into one that is cut off counts as an event into the one that
// covers it. So every run of the network is a path of this graph, with its steps in their own order. The converse does
// not hold for endless paths: a cutoff may widen a zone, and one process may run ahead of another without end.
#pragma once

#include <deque>

#include "automata/configurations.h"
#include "automata/lassos.h"

namespace taut::automata {

class WatchedConfigurations {
 public:
  // How a configuration came about.
  struct Arrival {
    CycleArc arc{};
    const Arrival* replacement = nullptr;  // of the one that has cut it off
  };
  struct Value {
    Values state;
    std::uint64_t memory = 0;
    bool rests = false;  // then it has no events, and no zone
    Transition last{};
    std::vector<std::int64_t> clocks{};
    mutable std::shared_ptr<const dbm::Zone> zone{};  // for `take_zone`
    Arrival* arrival = nullptr;                       // one of its parent's departures
    mutable std::vector<Arrival> departures{};
  };
  using Search = explore::CoveringSearch<WatchedConfigurations>;

  // With its initial states. All four must outlive it. Its work counts the events that it has tried.
  static std::unique_ptr<Search> start(const Watcher& watcher, const Sight& sight, const Tables& tables,
                                       Control& control);
  // Between the configurations that nothing covers.
  static Cycles cycles_of(const Search& search, Control& control);
  // The first in the file, of the steps that it has met.
  [[nodiscard]] const std::optional<evidence::StepFault>& fault() const { return shared_->fault; }

  static std::uint32_t level(std::uint32_t /*location*/) { return 0; }
  static std::uint64_t weight(const Value& /*value*/) { return 1; }
  static bool covers(const Value& a, const Value& b, std::uint64_t& /*work*/) {
    return a.memory == b.memory && a.rests == b.rests && a.state == b.state &&
           WideZone::includes(a.clocks.data(), b.clocks.data(), a.clocks.size());
  }
  static void drop(const Value& smaller, const Value& larger) { smaller.arrival->replacement = larger.arrival; }
  static bool is_goal(const explore::Symbolic<Value>& /*state*/) { return false; }
  void expand(const Search& search, explore::StateId id, std::vector<explore::Symbolic<Value>>& successors,
              unsigned slot) const;

 private:
  // For one thread.
  struct Hand {
    LocalTime local;
    Conditions conditions;
  };
  struct Shared {
    std::deque<Arrival> starts;
    std::mutex mutex;
    std::optional<evidence::StepFault> fault;
  };

  WatchedConfigurations(const Watcher& watcher, const Sight& sight, const Tables& tables, unsigned workers)
      : watcher_(watcher), sight_(sight), tables_(tables), hands_(workers) {}
  Hand& hand(unsigned slot) const;

  const Watcher& watcher_;
  const Sight& sight_;
  const Tables& tables_;
  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  mutable std::vector<std::unique_ptr<Hand>> hands_;  // by slot
};

}  // namespace taut::automata
