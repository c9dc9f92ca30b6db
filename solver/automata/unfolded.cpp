#include "automata/unfolded.h"

#include "automata/time_locks.h"

namespace taut::automata {
namespace {

// The discrete states of an unfolding, each with every valuation. The zones of its configurations will not do for
// time-locks, since they have the successors of their valuations only up to simulation.
class UnfoldedStates final : public FoundZones {
 public:
  UnfoldedStates(const Configurations::Search& search, const Tables& tables) : states_(tables.width()) {
    std::vector<explore::StateWord> packed(tables.width());
    for (std::uint32_t index = 0; index < search.size(); ++index) {
      tables.pack(search[explore::StateId(index)].value.state, packed.data());
      states_.insert(packed.data());
      visits_.resize(states_.size(), {.mark = index});
    }
  }

  [[nodiscard]] std::size_t size() const override { return states_.size(); }
  [[nodiscard]] const explore::StateWord* state(std::size_t index) const override { return states_[index]; }
  void read(std::size_t index, std::size_t points, const Read& visit) const override {
    dbm::Zone zone(points);
    for (std::size_t point = 1; point < points; ++point) zone.set(point, 0, kZero);
    visit(&visits_[index], std::move(zone));
  }

 private:
  explore::StateSet states_;
  std::vector<Visit> visits_;  // each has the number of a configuration as its mark
};

}  // namespace

Unfolded::Unfolded(const System& system, bool is_symmetric, Control& control)
    : limits_(system, {.is_symmetric = is_symmetric, .guesses = {}}),
      tables_(system, limits_, control.budget()),
      control_(control),
      search_(Configurations::search(tables_, {}, control).first) {}

bool Unfolded::find(const std::function<bool(const Values&, Conditions&)>& may_have, const Follower::Narrow& narrow,
                    const Take& take) const {
  Conditions conditions(tables_);
  for (std::uint32_t index = 0; index < search_->size(); ++index) {
    control_.check();
    const Configurations::Value& value = (*search_)[explore::StateId(index)].value;
    if (!may_have(value.state, conditions)) continue;
    conditions.moves.stand_at(value.state);
    if (narrow(conditions, zone_at(conditions.moves, value.clocks)).empty()) continue;
    Follower follower = LocalTime(tables_).follow(path_to(*search_, explore::StateId(index)), control_);
    follower.pause(narrow);
    if (follower.path()) return take(follower), true;
  }
  return false;
}

bool Unfolded::seek(const Condition& sought, const Take& take) const try {
  return find([&](const Values& state, Conditions& conditions) { return conditions.at_state(sought, state) != false; },
              [&](Conditions& conditions, const dbm::Zone& zone) { return conditions.meeting(sought, zone); }, take) ||
         !search_->space().fault();
} catch (const StepError&) {
  return false;
}

// The lock may lie in valuations that cannot be reached, and then says nothing about other states.
bool Unfolded::seek_time_lock(const Take& take) const {
  if (search_->space().fault()) return false;
  const UnfoldedStates states(*search_, tables_);
  const std::optional<TimeLock> lock = find_time_lock(tables_, states, control_);
  if (!lock) return true;
  const Values& locked = (*search_)[explore::StateId(lock->visit->mark)].value.state;
  return find([&](const Values& state, Conditions& /*conditions*/) { return state == locked; },
              [&](Conditions& /*conditions*/, const dbm::Zone& zone) { return lock->within(zone); }, take);
}

}  // namespace taut::automata
