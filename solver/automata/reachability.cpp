#include "automata/reachability.h"

#include "automata/configurations.h"
#include "automata/groups.h"
#include "automata/timed_run.h"
#include "automata/verifying.h"
#include "automata/zone_search.h"
#include "base/assert.h"

namespace taut::automata {
namespace {

// Configurations of the groups so far that have some labels, and the dates at which they can all be held.
struct Combination {
  Interval dates;
  std::vector<explore::StateId> chosen;
};
using Combinations = std::map<std::uint64_t, std::vector<Combination>>;

// A combination whose dates another one with the same labels includes is dropped: no later group can tell them apart.
Combinations combine(const Combinations& before, const Configurations::Search& search, const Labels& labels,
                     bool keeps_dates, Control& control) {
  Combinations after;
  for (std::size_t index = 0; index < search.size(); ++index) {
    const Configurations::Value& value = search[explore::StateId(index)].value;
    const std::uint64_t own = labels.of(value.state, search.space().tables().members);
    for (const auto& [bits, combinations] : before) {
      control.check();
      for (Combination combination : combinations) {
        if (keeps_dates) combination.dates = combination.dates & value.dates;
        std::vector<Combination>& kept = after[bits | own];
        if (combination.dates.empty() ||
            std::ranges::any_of(kept, [&](const Combination& other) { return other.dates.covers(combination.dates); }))
          continue;
        combination.chosen.emplace_back(index);
        kept.push_back(std::move(combination));
      }
    }
  }
  return after;
}

Reached search_unfolding(const Tables& whole, const Labels& labels, Control& control) {
  const Grouping grouping = group_processes(whole.system, whole.limits);
  Reached reached;
  if (grouping.groups.size() == 1) {
    const auto [search, goal] = Configurations::search(whole, {.goal = &labels}, control);
    if (goal.valid()) reached.path = path_to(*search, goal);
    reached.fault = search->space().fault();
    return reached;
  }
  std::vector<std::optional<Tables>> tables(grouping.groups.size());
  std::vector<std::unique_ptr<Configurations::Search>> searches(tables.size());
  control.workers().for_each(tables.size(), [&](std::size_t group) {
    searches[group] =
        Configurations::search(tables[group].emplace(whole.system, whole.limits, whole.budget, grouping.groups[group]),
                               {grouping.keeps_dates}, control)
            .first;
  });
  // What the groups from each one on can still add.
  std::vector<std::uint64_t> later(tables.size() + 1);
  for (std::size_t group = tables.size(); group-- > 0;) {
    later[group] = later[group + 1];
    for (std::size_t id = 0; id < searches[group]->size(); ++id)
      later[group] |= labels.of((*searches[group])[explore::StateId(id)].value.state, grouping.groups[group]);
    if (const auto& fault = searches[group]->space().fault();
        fault && (!reached.fault || fault->position < reached.fault->position))
      reached.fault = fault;
  }
  Combinations combinations{{0, {Combination{}}}};
  for (std::size_t group = 0; group < tables.size(); ++group) {
    combinations = combine(combinations, *searches[group], labels, grouping.keeps_dates, control);
    std::erase_if(combinations, [&](const auto& entry) {
      return entry.second.empty() || (entry.first | later[group + 1]) != labels.all();
    });
  }
  if (combinations.empty()) return reached;
  reached.path = {(*searches.front())[explore::StateId(0)].value.state, {}};
  for (std::size_t group = 0; const explore::StateId id : combinations.begin()->second.front().chosen) {
    Path own = path_to(*searches[group], id);
    for (const std::uint32_t process : grouping.groups[group++]) reached.path->initial[process] = own.initial[process];
    std::ranges::move(own.transitions, std::back_inserter(reached.path->transitions));
  }
  return reached;
}

evidence::AutomataAnswer never_from(Reached reached, const Tables& tables, const std::vector<std::string>& labels,
                                    evidence::ReachabilityMethod method, Control& control) {
  if (!reached.path && reached.fault) throw ReachedStepError(*reached.fault);
  evidence::AutomataAnswer answer{reached.path ? Verdict::fails : Verdict::holds};
  if (reached.path) {
    if (method.is_unfolding) reached.path->concurrent = reached.path->transitions.size();
    answer.evidence.emplace_back(
        evidence::RunToLabels{checked_run(tables, std::move(*reached.path), {.labels = labels}, control), labels});
    answer.is_verified = true;
  } else if (control.verifies()) {
    answer.is_verified = method.is_unfolding ? verify_unfolding(tables, labels, control)
                                             : verify_zones(tables, reached, labels, control);
  }
  answer.evidence.emplace_back(method);
  return answer;
}

// For a question that tests no clock, so that all that a search sees is real.
template <class Ask>
auto by_zones(const System& system, Control& control, Ask ask) {
  std::invoke_result_t<Ask, const Tables&> result{};
  Interest interest;
  with_tables(system, interest, control, [&](const Tables& tables) { return result = ask(tables), true; });
  return result;
}

}  // namespace

evidence::AutomataAnswer check_never(const System& system, const std::vector<std::string>& labels, Options options,
                                     Control& control) {
  const Labels wanted(system, labels);
  evidence::ReachabilityMethod method{options.method == Method::unfolding};
  if (options.method != Method::zones) method.obstacle = obstacle_to_unfolding(system);
  if (options.method == Method::by_shape) method.is_unfolding = !method.obstacle && has_concurrent_syncs(system);
  TAUT_ASSERT(!method.is_unfolding || !method.obstacle);
  if (method.is_unfolding) {
    const StaticLimits limits(system);
    const Tables tables(system, limits, control.budget());
    // A group by itself may come to an error that the others leave no time for.
    if (Reached reached = search_unfolding(tables, wanted, control); reached.path || !reached.fault)
      return never_from(std::move(reached), tables, labels, method, control);
    method.is_unfolding = false;
  }
  return by_zones(system, control, [&](const Tables& tables) {
    return never_from(search_zones(tables, wanted, control), tables, labels, method, control);
  });
}

evidence::AutomataAnswer check_error_free(const System& system, Control& control) {
  return by_zones(system, control, [&](const Tables& tables) -> evidence::AutomataAnswer {
    const Reached reached = search_zones(tables, Labels(system, {}), control);
    if (!reached.fault) return {.is_verified = control.verifies() && verify_zones(tables, reached, {}, control)};
    const std::optional<Path> path = Follower(tables, reached.trail_to_fault, control).path();
    TAUT_ASSERT(path.has_value());
    auto answer = evidence::AutomataAnswer::with(
        Verdict::fails, evidence::RunToFault{checked_run(tables, *path, {}, control), *reached.fault});
    answer.is_verified = control.verifies() && verify_fault(tables, *path, *reached.fault, control);
    return answer;
  });
}

std::uint64_t count_states(const System& system, Control& control) {
  return by_zones(system, control, [&](const Tables& tables) {
    const Reached reached = search_zones(tables, Labels(system, {}), control);
    if (reached.fault) throw ReachedStepError(*reached.fault);
    return reached.discrete_states;
  });
}

bool has_initial_state(const System& system, Control& control) {
  const StaticLimits limits(system);
  const Tables tables(system, limits, control.budget());
  Moves moves(tables);
  return std::ranges::any_of(tables.initial_states(), [&](const Values& initial) {
    if (!moves.stand_at(initial)) return false;
    dbm::Zone zone = moves.origin();
    return moves.meet_invariant(zone);
  });
}

}  // namespace taut::automata
