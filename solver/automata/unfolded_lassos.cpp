#include "automata/unfolded_lassos.h"

#include "automata/timed_run.h"
#include "automata/watched_configurations.h"

namespace taut::automata {
namespace {

using explore::StateId;

class UnfoldedLassos final : public WatchedGraph {
 public:
  UnfoldedLassos(const Watcher& watcher, const Sight& sight, std::int64_t period, const Tables& tables,
                 Control& control)
      : lassos_(watcher, period, tables, control),
        sight_(sight),
        period_(period),
        tables_(tables),
        control_(control),
        search_(WatchedConfigurations::start(watcher, sight, tables, control)) {}

  std::optional<Lasso> find() {
    const std::optional<Lasso> tail = lassos_.find_in(*this);
    if (tail) return tail->loop == 0 ? lasso_to_rest(StateId(tail->trail.initial)) : joined(*tail);
    if (const auto& fault = search_->space().fault()) throw ReachedStepError(*fault);
    return std::nullopt;
  }

  bool grow_to(std::size_t size) override {
    search_->run({.work = size, .is_firm = true});
    return search_->complete();
  }
  [[nodiscard]] Cycles cycles() const override { return WatchedConfigurations::cycles_of(*search_, control_); }
  [[nodiscard]] WatchedState state_of(std::uint32_t node) const override {
    return {value(StateId(node)).memory, value(StateId(node)).state};
  }
  [[nodiscard]] dbm::Zone zone_of(std::uint32_t node) const override {
    Moves moves(tables_);
    moves.stand_at(value(StateId(node)).state);
    return zone_at(moves, value(StateId(node)).clocks);
  }

 private:
  [[nodiscard]] const WatchedConfigurations::Value& value(StateId id) const { return (*search_)[id].value; }

  [[nodiscard]] Follower follower_to(StateId id) const {
    return LocalTime(tables_, &sight_).follow(path_to(*search_, id), control_);
  }

  // Of so many steps at the start of the run.
  [[nodiscard]] Trail trail_of(const TimedRun& run, std::size_t steps) const {
    const std::vector<Values> initials = tables_.initial_states();
    Trail trail{static_cast<std::uint32_t>(std::ranges::find(initials, run.path.initial) - initials.begin())};
    for (const Transition& transition : std::span(run.path.transitions).first(steps))
      trail.marks.push_back(mark_of(transition));
    return trail;
  }

  [[nodiscard]] Lasso lasso_to_rest(StateId id) const {
    while (value(id).rests) id = (*search_)[id].parent;
    Follower follower = follower_to(id);
    follower.pause([](Conditions& conditions, const dbm::Zone& zone) { return conditions.ending({}, zone); });
    const std::optional<Path> path = follower.path();
    TAUT_ASSERT(path.has_value());
    return {trail_of(find_dates(tables_, *path, control_), path->concurrent), 0};
  }

  // Some order of the stem allows rounds without end, but another may allow only a few. Each such one is ruled out by
  // dates for more rounds, and there are finitely many.
  [[nodiscard]] Lasso joined(const Lasso& tail) const {
    Follower follower = follower_to(StateId(tail.trail.initial));
    follower.go_on(tail.trail.marks, nullptr);
    for (std::size_t rounds = 0;;) {
      for (const std::size_t more = (2 * rounds) + kRoundsForAUnit; rounds < more; ++rounds)
        follower.go_on(tail.round(), nullptr);
      const std::optional<Path> path = follower.path();
      TAUT_ASSERT(path.has_value());
      const std::optional<TimedRun> run = period_ == 0 ? find_dates(tables_, *path, control_)
                                                       : find_slow_dates(tables_, *path, kRoundsForAUnit * tail.loop,
                                                                         rounds / kRoundsForAUnit, control_);
      TAUT_ASSERT(run.has_value());
      const Lasso whole{trail_of(*run, path->concurrent + tail.trail.marks.size()), tail.loop};
      Moves moves(tables_);
      moves.stand_at(path->initial);
      if (std::optional<Lasso> endless = lassos_.run_along(whole, path->initial, moves.origin(), SIZE_MAX))
        return std::move(*endless);
    }
  }

  LassoSearch lassos_;
  const Sight& sight_;
  std::int64_t period_;
  const Tables& tables_;
  Control& control_;
  std::unique_ptr<WatchedConfigurations::Search> search_;
};

}  // namespace

std::optional<Lasso> find_unfolded_lasso(const Watcher& watcher, const Sight& sight, std::int64_t period,
                                         const Tables& tables, Control& control) {
  return UnfoldedLassos(watcher, sight, period, tables, control).find();
}

}  // namespace taut::automata
