#include "automata/safety.h"

#include "automata/time_locks.h"
#include "automata/timed_run.h"
#include "automata/unfolded.h"
#include "automata/verifying.h"

namespace taut::automata {
namespace {

using Ending = evidence::RunToState::Kind;

// The follower has paused in what is sought, and that is real.
evidence::RunToState run_of(Follower& follower, const Condition* sought, Ending ending, const Tables& tables,
                            Control& control) {
  const bool stops_time = ending == Ending::deadlock && !follower.may_wait_for_ever();
  return {stops_time ? Ending::time_lock : ending,
          checked_run(tables, follower.path().value(), {.at_end = sought}, control), follower.state()};
}

// A state that meets a condition.
class SoughtState final : public Goal {
 public:
  // Gets each run that is real.
  using Take = std::function<void(evidence::RunToState)>;

  SoughtState(const Condition& sought, Ending ending, const Tables& tables, Control& control, Take take_run)
      : Goal(sought.depends_on_clocks()),
        sought_(sought),
        ending_(ending),
        tables_(tables),
        control_(control),
        take_run_(std::move(take_run)) {}

  [[nodiscard]] std::optional<bool> is_met_at(const Values& state, Conditions& conditions) const override {
    return conditions.at_state(sought_, state);
  }
  bool is_met_in(const dbm::Zone& zone, Conditions& conditions, const Visit& /*visit*/, unsigned /*slot*/) override {
    return !conditions.meeting(sought_, zone).empty();
  }
  [[nodiscard]] std::optional<Aim> aim(Random& random) const override { return Aim(tables_.system, sought_, random); }
  void take(const Visit& visit) override {
    Follower follower(tables_, trail_to(visit), control_);
    follower.pause_in(sought_);
    if (follower.path()) take_run_(run_of(follower, &sought_, ending_, tables_, control_));
  }

  // After a search that has not taken it.
  void require_no_fault(const Reached& reached) const {
    if (fault) throw StepError(*fault);
    if (reached.fault) throw ReachedStepError(*reached.fault);
  }

 private:
  const Condition& sought_;
  Ending ending_;
  const Tables& tables_;
  Control& control_;
  Take take_run_;
};

class SafetyQueries {
 public:
  using Take = std::function<void(std::size_t, evidence::AutomataAnswer)>;

  SafetyQueries(std::span<const Query* const> queries, Options options, Control& control, const Take& take)
      : queries_(queries), options_(options), control_(control), take_(take) {
    for (const Query* query : queries) {
      open_.push_back(sought_.size());
      sought_.push_back(query->kind == Query::Kind::possibly ? query->condition : query->condition.negated());
    }
  }

  void check(const System& system) && {
    if (options_.method == Method::unfolding && can_share_search(*queries_.front())) ask_unfolding(system);
    Interest interest;
    for (const std::size_t index : open_) interest.add_sought(sought_[index]);
    if (!open_.empty())
      with_tables(system, interest, control_, [&](const Tables& tables) { return ask_zones(tables); });
  }

 private:
  [[nodiscard]] Ending ending_of(std::size_t index) const {
    if (sought_[index].kind == Condition::Kind::deadlock && !sought_[index].is_negated) return Ending::deadlock;
    return queries_[index]->kind == Query::Kind::possibly ? Ending::meets : Ending::breaks;
  }

  void ask_unfolding(const System& system) {
    const Unfolded unfolded(system, std::ranges::any_of(sought_, &Condition::depends_on_clocks), control_);
    for (const std::size_t index : std::vector(open_)) {
      std::optional<evidence::RunToState> run;
      const auto take = [&](Follower& follower) {
        run = run_of(follower, &sought_[index], ending_of(index), unfolded.tables(), control_);
      };
      if (unfolded.seek(sought_[index], take)) settle(index, run, run.has_value(), true);
    }
  }

  bool ask_zones(const Tables& tables) {
    const std::vector<std::size_t> asked = open_;
    std::vector<std::unique_ptr<SoughtState>> goals;
    std::vector<Goal*> listed;
    for (const std::size_t index : asked) {
      const auto take_run = [this, index](evidence::RunToState run) { settle(index, std::move(run), true, false); };
      listed.push_back(
          goals
              .emplace_back(std::make_unique<SoughtState>(sought_[index], ending_of(index), tables, control_, take_run))
              .get());
    }
    const bool seeks_deadlock =
        std::ranges::any_of(asked, [&](std::size_t index) { return sought_[index].has(Condition::Kind::deadlock); });
    const Reached reached =
        search_zones(tables, listed, control_, seeks_deadlock ? Covering::inclusion : loosest_covering(control_));
    std::vector<std::size_t> absent;
    std::vector<Condition> conditions;
    for (std::size_t place = 0; place < asked.size(); ++place) {
      if (goals[place]->is_taken) continue;
      goals[place]->require_no_fault(reached);
      conditions.push_back(sought_[absent.emplace_back(asked[place])]);
    }
    const std::vector<bool> confirmed =
        control_.verifies() ? verify_absence(tables, reached, conditions, control_) : std::vector<bool>(absent.size());
    for (std::size_t place = 0; place < absent.size(); ++place)
      settle(absent[place], std::nullopt, confirmed[place], false);
    return open_.empty();
  }

  void settle(std::size_t index, std::optional<evidence::RunToState> run, bool is_verified, bool by_unfolding) {
    const bool holds = run.has_value() == (queries_[index]->kind == Query::Kind::possibly);
    evidence::AutomataAnswer answer{.verdict = holds ? Verdict::holds : Verdict::fails, .is_verified = is_verified};
    if (run) answer.evidence.emplace_back(std::move(*run));
    if (options_.method == Method::unfolding) answer.evidence.emplace_back(evidence::ReachabilityMethod{by_unfolding});
    std::erase(open_, index);
    take_(index, std::move(answer));
  }

  std::span<const Query* const> queries_;
  Options options_;
  Control& control_;
  const Take& take_;
  std::vector<Condition> sought_;
  std::vector<std::size_t> open_;
};

// False if what it has found is not real.
bool seek_time_lock(const Tables& tables, const Reached& reached, Control& control,
                    std::optional<evidence::RunToState>& run) {
  const std::optional<TimeLock> lock = find_time_lock(tables, *reached.zones(), control);
  if (!lock) return true;
  Follower follower(tables, trail_to(*lock->visit), control);
  follower.pause([&](Conditions& /*conditions*/, const dbm::Zone& zone) { return lock->within(zone); });
  if (follower.path()) run = run_of(follower, nullptr, Ending::zeno_lock, tables, control);
  return run.has_value();
}

// The same. Without a condition it seeks only time-locks.
bool seek_lock_by_zones(const Condition* deadlock, const Tables& tables, Control& control,
                        std::optional<evidence::RunToState>& run) {
  std::optional<SoughtState> goal;
  std::vector<Goal*> goals;
  if (deadlock != nullptr)
    goals.push_back(&goal.emplace(*deadlock, Ending::deadlock, tables, control,
                                  [&](evidence::RunToState own) { run = std::move(own); }));
  const Reached reached = search_zones(tables, goals, control);
  if (goal && goal->is_taken) return run.has_value();
  if (goal) goal->require_no_fault(reached);
  if (reached.fault) throw ReachedStepError(*reached.fault);
  return seek_time_lock(tables, reached, control, run);
}

LockSearch find_lock(const Condition* deadlock, const System& system, Options options, Control& control) {
  LockSearch found;
  if (options.method == Method::unfolding) {
    const Unfolded unfolded(system, deadlock != nullptr, control);
    const auto taking = [&](const Condition* sought, Ending ending) {
      return [&, sought, ending](Follower& follower) {
        found.run = run_of(follower, sought, ending, unfolded.tables(), control);
      };
    };
    found.is_by_unfolding = (deadlock == nullptr || unfolded.seek(*deadlock, taking(deadlock, Ending::deadlock))) &&
                            (found.run || unfolded.seek_time_lock(taking(nullptr, Ending::zeno_lock)));
    if (found.is_by_unfolding) return found;
  }
  Interest interest;
  with_tables(system, interest, control,
              [&](const Tables& tables) { return seek_lock_by_zones(deadlock, tables, control, found.run); });
  return found;
}

}  // namespace

bool can_share_search(const Query& query) {
  return (query.kind == Query::Kind::possibly || query.kind == Query::Kind::invariantly) &&
         !query.condition.has(Condition::Kind::test);
}

void check_safety(const System& system, std::span<const Query* const> queries, Options options, Control& control,
                  const std::function<void(std::size_t, evidence::AutomataAnswer)>& take) {
  SafetyQueries(queries, options, control, take).check(system);
}

evidence::AutomataAnswer check_deadlock_free(const System& system, Options options, Control& control) {
  const Condition deadlock{Condition::Kind::deadlock};
  auto [run, is_by_unfolding] = find_lock(&deadlock, system, options, control);
  evidence::AutomataAnswer answer{run ? Verdict::fails : Verdict::holds};
  answer.is_verified = run && run->kind != Ending::zeno_lock;
  if (run) answer.evidence.emplace_back(std::move(*run));
  if (options.method == Method::unfolding) answer.evidence.emplace_back(evidence::ReachabilityMethod{is_by_unfolding});
  return answer;
}

LockSearch find_run_to_time_lock(const System& system, Options options, Control& control) {
  return find_lock(nullptr, system, options, control);
}

}  // namespace taut::automata
