#include "automata/linear_time.h"

#include "automata/liveness.h"
#include "automata/safety.h"
#include "automata/unfolded_lassos.h"
#include "automata/zone_search.h"
#include "explore/tableau.h"

namespace taut::automata {
namespace {

Watcher watcher_of(const LinearFormula& formula) {
  const auto branches = [&formula, tableau = explore::Tableau(formula.shape)](
                            const Values& state, std::uint64_t obligations, Conditions& conditions) {
    std::vector<bool> letter;
    for (const TermId atom : formula.atoms)
      letter.push_back(conditions.at_state({.kind = Condition::Kind::term, .term = atom}, state) == true);
    std::vector<ZoneGraph::Branch> all;
    for (const auto [next, postponed] : tableau.branches(obligations, letter)) all.push_back({next, postponed});
    return all;
  };
  return {branches, explore::Tableau::kStart};
}

}  // namespace

evidence::AutomataAnswer check_ltl(const System& system, const LinearFormula& formula, Options options,
                                   Control& control) {
  const Watcher watcher = watcher_of(formula);
  bool by_unfolding = options.method == Method::unfolding;
  Interest interest{.is_symmetric = by_unfolding};
  std::optional<evidence::MaximalRun> run;
  const auto search = [&](std::int64_t period) {
    with_tables(system, interest, control, [&](const Tables& tables) {
      run.reset();
      const std::optional<Lasso> lasso =
          by_unfolding ? find_unfolded_lasso(watcher, Sight(system, formula), period, tables, control)
                       : LassoSearch(watcher, period, tables, control).find();
      if (!lasso) return true;
      Follower follower(tables, lasso->trail, control);
      run = maximal_run(follower, lasso->round(), {.broken = &formula}, evidence::MaximalRun::Use::breaks_formula,
                        tables, control);
      return run.has_value();
    });
  };
  search(0);
  const bool has_loop = run && run->loop > 0;
  if (has_loop) search(interest.clocks.emplace_back(ZoneGraph::ticker(system, interest)).limits.lower);
  evidence::AutomataAnswer answer;
  if (run) {
    answer = {.verdict = Verdict::fails, .is_verified = run->is_confirmed};
    answer.evidence.emplace_back(std::move(*run));
  } else if (has_loop) {
    // Only runs in bounded time break the formula. To pass them over would mislead where the network has no others.
    LockSearch lock = find_run_to_time_lock(system, options, control);
    if (lock.run) answer = {Verdict::unknown, Reason{Doubt::zeno_runs}, {std::move(*lock.run)}};
    by_unfolding = lock.is_by_unfolding;
  }
  if (options.method == Method::unfolding) answer.evidence.emplace_back(evidence::ReachabilityMethod{by_unfolding});
  return answer;
}

}  // namespace taut::automata
