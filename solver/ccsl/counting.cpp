// Counts of schedules and of states, and deadlocks.
#include <fmt/format.h>

#include "ccsl/analyses.h"
#include "explore/breadth_first.h"

namespace taut::ccsl {
namespace {

constexpr std::size_t kMostStates = 1'000'000;

// A natural number of any size.
class Count {
 public:
  explicit Count(std::uint64_t value = 0) : digits_{value} {}

  void operator+=(const Count& other) {
    digits_.resize(std::max(digits_.size(), other.digits_.size()));
    std::uint64_t carry = 0;
    for (std::size_t index = 0; index < digits_.size(); ++index) {
      digits_[index] += carry + (index < other.digits_.size() ? other.digits_[index] : 0);
      carry = digits_[index] >= kBase ? 1 : 0;
      digits_[index] -= carry * kBase;
    }
    if (carry > 0) digits_.push_back(carry);
  }
  [[nodiscard]] std::string text() const {
    return fmt::format("{}{:018}", digits_.back(), fmt::join(digits_.rbegin() + 1, digits_.rend(), ""));
  }

 private:
  static constexpr std::uint64_t kBase = power_of_ten(18);
  std::vector<std::uint64_t> digits_;
};

class StateSearch {
 public:
  StateSearch(const Specification& specification, std::uint32_t cap, Control& control)
      : workers_(control.workers().size(), {Counters(specification, cap, control)}),
        states_(counters().width(), control) {
    std::vector<explore::StateWord> packed(counters().width());
    counters().pack(counters().initial(), packed.data());
    states_.seed(packed.data());
  }

  // To the end, unless there are too many states or `stops` and there is a deadlock.
  void run(std::size_t most_states, Depth depth, bool stops, std::uint64_t most_transitions = kMostTransitions) {
    while (!states_.complete() && !(stops && deadlock.valid()) &&
           (depth ? states_.depth() <= *depth : states_.size() <= most_states)) {
      states_.advance([&](explore::StateId id, const explore::StateWord* words, explore::BreadthFirst::Successors& sink,
                          unsigned slot) {
        Worker& own = workers_[slot];
        const State state = own.counters.unpack(words);
        const std::vector<Step>& steps = own.counters.steps_in(state);
        if (steps.empty()) own.deadlock = explore::StateId(std::min<std::uint32_t>(own.deadlock, id));
        // A level is expanded whole, so whether the sum passes the limit does not depend on who adds what.
        if ((transitions_ += steps.size()) > most_transitions && !depth)
          throw Undecided({.doubt = Doubt::transitions_left, .number = most_transitions});
        std::vector<explore::StateWord> packed(own.counters.width());
        for (const Step& step : steps) {
          for (const State& next : own.counters.successors(state, step)) {
            own.counters.pack(next, packed.data());
            sink.add(packed.data());
          }
        }
      });
      for (Worker& own : workers_) deadlock = explore::StateId(std::min<std::uint32_t>(deadlock, own.deadlock));
    }
  }

  Counters& counters() { return workers_.front().counters; }
  [[nodiscard]] const explore::BreadthFirst& states() const { return states_; }
  [[nodiscard]] std::uint64_t transitions() const { return transitions_; }
  [[nodiscard]] Undecided unfinished() const {
    return Undecided({.doubt = Doubt::steps_left, .number = states_.depth() - 1});
  }

  std::vector<Step> steps_to(explore::StateId id) {
    std::vector<Step> steps;
    State state = counters().initial();
    for (const std::vector<explore::StateId> path = states_.path_to(id);
         const explore::StateId next : std::span(path).subspan(1)) {
      const State wanted = counters().unpack(states_[next]);
      steps.push_back(*std::ranges::find(counters().steps_in(state), wanted,
                                         [&](const Step& step) { return counters().after(state, step); }));
      state = wanted;
    }
    return steps;
  }

  explore::StateId deadlock;

 private:
  struct alignas(64) Worker {
    Counters counters;
    explore::StateId deadlock{};
  };

  std::vector<Worker> workers_;
  explore::BreadthFirst states_;
  std::atomic<std::uint64_t> transitions_ = 0;
};

bool caps_prove_no_deadlock(const Specification& specification, Control& control) {
  for (const std::uint32_t cap : {1, 2, 4, 16}) {
    StateSearch capped(specification, cap, control);
    capped.run(kMostStates / 4, {}, true);
    if (!capped.deadlock.valid()) return capped.states().complete();
  }
  return false;
}

}  // namespace

evidence::Evidence show_steps(const Specification& specification, std::span<const Step> steps, std::string kind,
                              std::string message) {
  evidence::Evidence evidence{std::move(kind), std::move(message)};
  for (const Step& step : steps) evidence.steps.push_back(specification.names_in(step));
  return evidence;
}

Counts count_schedules(const Specification& specification, std::uint32_t steps, Control& control) {
  Counters counters(specification, 0, control);
  std::map<State, Count> level{{counters.initial(), Count(1)}};
  Count deadlocks;
  Count schedules;
  for (std::uint32_t length = 0; length <= steps && !level.empty(); ++length) {
    control.count({.states = level.size()});
    for (const auto& [state, count] : std::exchange(level, {})) {
      control.check();
      const std::vector<Step>& allowed = counters.steps_in(state);
      if (allowed.empty()) deadlocks += count;
      if (length == steps) schedules += count;
      for (const Step& step : length < steps ? std::span(allowed) : std::span<const Step>())
        level[counters.after(state, step)] += count;
      if (level.size() > 10 * kMostStates) throw Undecided({.doubt = Doubt::states_left, .number = level.size()});
    }
  }
  return {{"schedules", schedules.text()}, {"deadlocks", deadlocks.text()}};
}

Counts count_states(const Specification& specification, Depth depth, Control& control, std::uint64_t most_transitions) {
  StateSearch search(specification, 0, control);
  search.run(kMostStates, depth, false, most_transitions);
  if (!search.states().complete()) throw search.unfinished();
  return {{"states", std::to_string(search.states().size())}, {"transitions", std::to_string(search.transitions())}};
}

evidence::OldAnswer check_deadlock_free(const Specification& specification, Depth depth, Control& control) {
  constexpr std::size_t kFewStates = 2000;
  StateSearch search(specification, 0, control);
  search.run(kFewStates, {}, true);
  if (!search.deadlock.valid() && !search.states().complete() && !search.counters().is_finite() &&
      caps_prove_no_deadlock(specification, control))
    return evidence::OldAnswer::with(
        Verdict::holds, {.kind = "remark", .message = "no state is a deadlock, however high its counters are"});
  search.run(kMostStates, depth, true);
  if (search.deadlock.valid())
    return evidence::OldAnswer::with(Verdict::fails, show_steps(specification, search.steps_to(search.deadlock),
                                                                "deadlock", "no step can follow this schedule"));
  if (!search.states().complete()) throw search.unfinished();
  return {};
}

}  // namespace taut::ccsl
