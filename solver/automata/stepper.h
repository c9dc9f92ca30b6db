// The discrete side of a step: which edges fire together, and what that demands of the clocks.
#pragma once

#include <functional>

#include "automata/tables.h"

namespace taut::automata {

// Keeps the fault that comes first in the file, so that the choice does not depend on the order of a search. True if
// that is the new one.
inline bool keep_first(std::optional<evidence::StepFault>& kept, const evidence::StepFault& met) {
  return (!kept || met.position < kept->position) && (kept = met, true);
}

// For one thread. Its functions throw StepError and Outgrown.
class Stepper {
 public:
  using Visit = std::function<void(const Transition&)>;

  explicit Stepper(const Tables& tables)
      : evaluator(tables.system, tables.budget), tables_(tables), system_(tables.system) {}

  // Those that the integers allow, whatever their priority, each with its `guard` and `declined`. A StepError, also of
  // the visit, ends only its own transition, and goes to `fault`.
  void for_each_enabled(const Values& from, const Visit& visit);
  // From within a visit: the later processes are passed over.
  void stop() { is_stopped_ = true; }
  // Fills `guard`. False if the integers forbid the edges.
  bool is_enabled(const Values& from, const Transition& transition);
  // Fills `next` and `resets`.
  void fire(const Values& from, const Transition& transition);
  // Fills `invariant`, for these processes, and `time_passes`. False if the integers break an invariant.
  bool enter(const Values& state, std::span<const std::uint32_t> processes);
  // Higher ones block lower ones.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> priority(const Values& from,
                                                                 const Transition& transition) const;

  // Appends one bound, or two for an equation.
  void add_test(const ClockTest& test, std::uint32_t process, const Values& state, ClockBounds& bounds) const;
  [[nodiscard]] const std::int32_t* integers(const Values& state) const {
    return state.data() + system_.processes.size();
  }

  Evaluator evaluator;
  ClockBounds guard;
  std::vector<ClockBounds> declined;  // none of these holds: the guards of the edges that stay out of a broadcast
  // If set, it gets each choice of a broadcast that tests a clock, and goes on with it unless no clocks allow it.
  // Without it, n such listeners make 2^n transitions.
  std::function<void(const std::function<void()>& go_on)> prune;
  std::optional<evidence::StepFault> fault;
  Values next;
  std::vector<Reset> resets;
  ClockBounds invariant;
  bool time_passes = true;

 private:
  // A receiving edge that the integers allow. Its guard is a stretch of `offered_`.
  struct Offer {
    std::uint32_t edge;
    std::uint32_t first;
    std::uint32_t end;
  };

  [[nodiscard]] bool is_committed(const Values& state, std::uint32_t process) const {
    return tables_.location(state, process).is_committed;
  }
  [[nodiscard]] bool moves_committed(const Values& from) const;
  [[nodiscard]] bool is_heard_by_committed(const Values& from, const Edge& sender) const;
  [[nodiscard]] bool has_urgent_step(const Values& state) const;
  template <class Take>
  void attempt(const Take& take);
  template <class Hear>
  void for_each_receiver(const Values& state, std::uint32_t process, std::uint32_t channel, const Hear& hear) const;
  bool add_bounds(const Guard& demanded, std::uint32_t process, const Values& state, ClockBounds& bounds) const;
  void join(const Sync& sync, std::size_t member, const Values& from, const Visit& visit);
  void send(const Values& from, std::uint32_t index, const Visit& visit);
  void gather(std::span<const Offer> offers, const Values& from, const Visit& visit);

  const Tables& tables_;
  const System& system_;
  Transition transition_;
  std::vector<std::uint32_t> committed_;  // processes
  bool is_stopped_ = false;
  std::vector<Offer> offers_;  // by process
  ClockBounds offered_;
};

}  // namespace taut::automata
