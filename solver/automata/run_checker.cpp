// Replays a run by the letter of the semantics.
#include "automata/timed_run.h"

namespace taut::automata {
namespace {

class Replay {
 public:
  Replay(const System& system, const TimedRun& run, Work budget)
      : system_(system),
        evaluator_(system, budget),
        unit_(power_of_ten(run.places)),
        state_(run.path.initial),
        clocks_(System::elements_of(system.clocks)) {}

  [[nodiscard]] bool is_initial() const {
    const auto starts_right = [&](const Variable& array) {
      return std::ranges::count(std::span(integers() + array.first, array.size), array.initial) == array.size;
    };
    return everywhere([](const Location& location) { return location.is_initial; }) &&
           std::ranges::all_of(system_.integers, starts_right) && is_within_invariants();
  }

  bool wait(Int128 delay) {
    for (Int128& clock : clocks_) clock += delay;
    const bool may_wait =
        everywhere([](const Location& location) { return !location.is_urgent && !location.is_committed; });
    return delay >= 0 && (delay == 0 || may_wait) && is_within_invariants();
  }

  bool fire(const Transition& transition) {
    bool is_committed = false;
    for (const std::uint32_t id : transition) {
      const Edge& edge = system_.edges[id];
      if (state_[edge.process] != static_cast<std::int32_t>(edge.from) || !holds(edge.guard)) return false;
      is_committed = is_committed || system_.processes[edge.process].locations[edge.from].is_committed;
    }
    if (!is_joint_step(transition) ||
        (!is_committed && !everywhere([](const Location& location) { return !location.is_committed; })))
      return false;
    for (const std::uint32_t id : transition) {
      const Edge& edge = system_.edges[id];
      state_[edge.process] = static_cast<std::int32_t>(edge.to);
      std::vector<Reset> resets;
      evaluator_.run(edge.update, state_.data() + system_.processes.size(), resets);
      const std::vector<Int128> before = clocks_;
      for (const auto& [clock, source, offset] : resets)
        clocks_[clock] = (source == Reset::kFromZero ? 0 : before[source]) + (offset * unit_);
    }
    return is_within_invariants();
  }

  [[nodiscard]] bool has(const std::string& label) const {
    return !everywhere([&](const Location& location) { return std::ranges::count(location.labels, label) == 0; });
  }

 private:
  [[nodiscard]] const std::int32_t* integers() const { return state_.data() + system_.processes.size(); }

  [[nodiscard]] bool everywhere(const std::function<bool(const Location&)>& test) const {
    for (std::size_t process = 0; process < system_.processes.size(); ++process) {
      if (!test(system_.processes[process].locations[state_[process]])) return false;
    }
    return true;
  }
  [[nodiscard]] bool is_within_invariants() const {
    return everywhere([&](const Location& location) { return holds(location.invariant); });
  }

  [[nodiscard]] bool holds(const Guard& guard) const {
    return evaluator_.holds(guard.conditions, integers()) &&
           std::ranges::all_of(guard.tests, [&](const ClockTest& test) {
             const Int128 excess =
                 clocks_[evaluator_.clock(test.clock, integers())] - (evaluator_.value(test.bound, integers()) * unit_);
             return apply({test.comparison}, excess > 0 ? 1 : 0, excess < 0 ? 1 : 0) != 0;
           });
  }

  [[nodiscard]] bool is_joint_step(const Transition& transition) const {
    const auto is_of = [](const Edge& edge, const Sync::Member& member) {
      return edge.process == member.process && edge.event == member.event;
    };
    bool is_named = false;
    for (const Sync& sync : system_.syncs) {
      std::size_t matched = 0;
      bool fits = true;
      for (const Sync::Member& member : sync.members) {
        is_named = is_named || is_of(system_.edges[transition.front()], member);
        if (matched < transition.size() && is_of(system_.edges[transition[matched]], member)) {
          ++matched;
          continue;
        }
        fits = fits && member.is_weak && std::ranges::none_of(system_.edges, [&](const Edge& edge) {
                 return is_of(edge, member) && static_cast<std::int32_t>(edge.from) == state_[edge.process];
               });
      }
      if (fits && matched == transition.size()) return true;
    }
    return !is_named && transition.size() == 1;
  }

  const System& system_;
  Evaluator evaluator_;
  Int128 unit_;
  Values state_;
  std::vector<Int128> clocks_;
};

}  // namespace

bool is_run_to(const System& system, const TimedRun& run, const std::vector<std::string>& labels, Work budget) {
  Replay replay(system, run, budget);
  if (!replay.is_initial()) return false;
  for (std::size_t index = 0; index < run.dates.size(); ++index) {
    if (!replay.wait(run.dates[index] - (index == 0 ? 0 : run.dates[index - 1])) ||
        !replay.fire(run.path.transitions[index]))
      return false;
  }
  return std::ranges::all_of(labels, [&](const std::string& label) { return replay.has(label); });
}

}  // namespace taut::automata
