#include "ccsl/counting.h"

#include "ccsl/counters.h"

namespace taut::ccsl {

ScheduleCounts count_schedules(const Specification& specification, std::uint32_t steps, Control& control) {
  const std::uint64_t most_states = control.budget() / cost::kCountedState;
  Counters counters(specification, 0, control);
  std::map<State, boost::multiprecision::cpp_int> level{{counters.initial(), 1}};
  ScheduleCounts counts;
  for (std::uint32_t length = 0; length <= steps && !level.empty(); ++length) {
    control.count({.states = level.size()});
    for (const auto& [state, count] : std::exchange(level, {})) {
      control.check();
      const std::vector<Step>& allowed = counters.steps_in(state);
      if (allowed.empty()) counts.deadlocks += count;
      if (length == steps) counts.schedules += count;
      for (const Step& step : length < steps ? std::span(allowed) : std::span<const Step>())
        level[counters.after(state, step)] += count;
      if (level.size() > most_states) throw Undecided({.doubt = Doubt::states_left, .number = level.size()});
    }
  }
  return counts;
}

}  // namespace taut::ccsl
