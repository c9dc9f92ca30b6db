#include "automata/liveness.h"

#include "automata/unfolded_lassos.h"
#include "automata/verifying.h"

namespace taut::automata {
namespace {

using Use = evidence::MaximalRun::Use;

// A state that meets the premise, and from which a maximal run keeps to the other condition.
class VainPremise final : public GoalWithin {
 public:
  VainPremise(const Condition& premise, MaximalRuns& runs) : GoalWithin(premise), runs_(runs) {}

  bool is_met_in(const dbm::Zone& zone, Conditions& conditions, const Visit& visit, unsigned slot) override {
    for (const dbm::Zone& piece : conditions.meeting(condition, zone)) {
      std::optional<Tail> found = runs_.from(conditions.moves.state, piece, slot);
      if (!found) continue;
      const std::scoped_lock lock(mutex_);
      trail = trail_to(visit);
      tail = std::move(found);
      return true;
    }
    return false;
  }
  void take(const Visit& /*visit*/) override {}

  Trail trail;
  std::optional<Tail> tail;

 private:
  MaximalRuns& runs_;
  std::mutex mutex_;
};

// To the last state of the lasso's stem that meets the condition.
std::size_t steps_to_last(const Condition& condition, const Lasso& lasso, const Tables& tables, Control& control) {
  Conditions conditions(tables);
  Follower follower(tables, {lasso.trail.initial}, control);
  std::size_t last = 0;
  for (std::size_t steps = 1; steps + lasso.loop <= lasso.trail.marks.size(); ++steps) {
    follower.go_on(std::span(lasso.trail.marks).subspan(steps - 1, 1), nullptr);
    if (conditions.at_state(condition, follower.state()) == true) last = steps;
  }
  return last;
}

// Each of these three is false if what it has found is not real.
bool seek_from_start(const Condition& kept, Use use, const Tables& tables, Control& control,
                     std::optional<evidence::MaximalRun>& run) {
  const std::unique_ptr<MaximalRuns> runs = MaximalRuns::keeping(kept, tables, control);
  Moves moves(tables);
  for (std::uint32_t index = 0; const Values& initial : tables.initial_states()) {
    if (const std::optional<Tail> tail =
            moves.stand_at(initial) ? runs->from(initial, moves.origin(), 0) : std::nullopt) {
      Follower follower(tables, {index, tail->marks}, control, &kept);
      run = maximal_run(follower, tail->round(), {.kept = &kept}, use, tables, control);
      return run.has_value();
    }
    ++index;
  }
  if (runs->fault) throw ReachedStepError(*runs->fault);
  return true;
}

bool seek_from_premise(const Condition& premise, const Condition& kept, const Tables& tables, Control& control,
                       std::optional<evidence::MaximalRun>& run) {
  const std::unique_ptr<MaximalRuns> runs = MaximalRuns::keeping(kept, tables, control);
  VainPremise goal(premise, *runs);
  const Reached reached = search_zones(tables, std::array<Goal*, 1>{&goal}, control);
  if (goal.tail) {
    Follower follower(tables, goal.trail, control);
    follower.pause_in(premise);
    follower.go_on(goal.tail->marks, &kept);
    run = maximal_run(follower, goal.tail->round(), {.premise = &premise, .kept = &kept}, Use::misses_condition, tables,
                      control);
    return run.has_value();
  }
  if (const auto fault = goal.fault ? goal.fault : runs->fault; fault && !reached.fault) throw StepError(*fault);
  if (reached.fault) throw ReachedStepError(*reached.fault);
  return true;
}

// Without a premise, the run keeps to the condition from its start.
bool seek_in_unfolding(const Condition* premise, const Condition& kept, Use use, const Tables& tables, Control& control,
                       std::optional<evidence::MaximalRun>& run) {
  constexpr std::uint64_t kAwaitsPremise = 1;
  const auto branches = [&](const Values& state, std::uint64_t memory, Conditions& conditions) {
    std::vector<ZoneGraph::Branch> all;
    if ((memory != kAwaitsPremise || conditions.at_state(*premise, state) == true) &&
        conditions.at_state(kept, state) == true)
      all.emplace_back();
    if (memory == kAwaitsPremise) all.push_back({kAwaitsPremise, kAwaitsPremise});
    return all;
  };
  const Watcher watcher{branches, premise != nullptr ? kAwaitsPremise : 0};
  const Sight sight(tables.system, {&kept, premise != nullptr ? premise : &kept});
  const std::optional<Lasso> lasso = find_unfolded_lasso(watcher, sight, 0, tables, control);
  if (!lasso) return true;
  const std::span<const std::uint32_t> marks = lasso->trail.marks;
  const std::size_t before = premise != nullptr ? steps_to_last(*premise, *lasso, tables, control) : 0;
  Follower follower(tables, {lasso->trail.initial}, control);
  follower.go_on(marks.first(before), nullptr);
  if (premise != nullptr) follower.pause_in(*premise);
  follower.go_on(marks.subspan(before), &kept);
  run = maximal_run(follower, lasso->round(), {.premise = premise, .kept = &kept}, use, tables, control);
  return run.has_value();
}

}  // namespace

std::optional<evidence::MaximalRun> maximal_run(Follower& follower, std::span<const std::uint32_t> loop, RunClaim claim,
                                                Use use, const Tables& tables, Control& control) {
  using End = evidence::MaximalRun::End;
  const Condition anywhere;
  follower.pause([&](Conditions& conditions, const dbm::Zone& zone) {
    return !loop.empty() ? Zones{zone} : conditions.ending(claim.kept != nullptr ? *claim.kept : anywhere, zone);
  });
  std::optional<Path> path = follower.path();
  if (!path) return std::nullopt;
  claim.loop = loop.size();
  claim.is_final = loop.empty();
  End end = End::loops;
  if (loop.empty()) end = follower.may_wait_for_ever() ? End::idles : End::stops;
  evidence::MaximalRun run{end, use, checked_run(tables, std::move(*path), claim, control), follower.state(),
                           loop.size()};
  // The checker has seen one round of a loop, but not that the clocks allow rounds without end.
  run.is_confirmed = loop.empty() || (control.verifies() && verify_loop(tables, follower, loop, claim, control));
  return run;
}

evidence::AutomataAnswer check_liveness(const System& system, const Query& query, Options options, Control& control) {
  const bool is_sought = query.kind == Query::Kind::persistently;
  const Use use = is_sought ? Use::keeps_condition : Use::misses_condition;
  const Condition kept = is_sought ? query.condition : query.condition.negated();
  const Condition* const premise = query.kind == Query::Kind::leads_to ? &query.premise : nullptr;
  const bool by_unfolding =
      options.method == Method::unfolding && !kept.depends_on_clocks() && !query.premise.depends_on_clocks();
  Interest interest{.is_symmetric = by_unfolding};
  interest.add_both_ways(kept);
  interest.add_sought(query.premise);
  std::optional<evidence::MaximalRun> run;
  with_tables(system, interest, control, [&](const Tables& tables) {
    if (by_unfolding) return seek_in_unfolding(premise, kept, use, tables, control, run);
    return premise != nullptr ? seek_from_premise(*premise, kept, tables, control, run)
                              : seek_from_start(kept, use, tables, control, run);
  });
  evidence::AutomataAnswer answer{run.has_value() == is_sought ? Verdict::holds : Verdict::fails};
  answer.is_verified = run && run->is_confirmed;
  if (run) answer.evidence.emplace_back(std::move(*run));
  if (options.method == Method::unfolding) answer.evidence.emplace_back(evidence::ReachabilityMethod{by_unfolding});
  return answer;
}

}  // namespace taut::automata
