#include "automata/reachability.h"

#include <fmt/format.h>

#include "automata/configurations.h"
#include "automata/groups.h"
#include "automata/timed_run.h"

namespace taut::automata {
namespace {

// Configurations of the groups so far that have some labels, and the dates at which they can all be held.
struct Combination {
  Interval dates;
  std::vector<explore::StateId> chosen;
};
using Combinations = std::map<std::uint64_t, std::vector<Combination>>;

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
        std::vector<Combination>& rivals = after[bits | own];
        if (combination.dates.empty() || std::ranges::any_of(rivals, [&](const Combination& rival) {
              return rival.dates.covers(combination.dates);
            }))
          continue;
        combination.chosen.emplace_back(index);
        rivals.push_back(std::move(combination));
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
    if (goal.valid()) reached.path = Configurations::path_to(*search, goal);
    reached.error = search->space().error();
    return reached;
  }
  std::vector<std::optional<Tables>> tables(grouping.groups.size());
  std::vector<std::unique_ptr<Configurations::Search>> searches(tables.size());
  control.workers().for_each(tables.size(), [&](std::size_t group) {
    searches[group] = Configurations::search(tables[group].emplace(whole.system, whole.limits, grouping.groups[group]),
                                             {grouping.keeps_dates}, control)
                          .first;
  });
  // What the groups from each one on can still add.
  std::vector<std::uint64_t> later(tables.size() + 1);
  for (std::size_t group = tables.size(); group-- > 0;) {
    later[group] = later[group + 1];
    for (std::size_t id = 0; id < searches[group]->size(); ++id)
      later[group] |= labels.of((*searches[group])[explore::StateId(id)].value.state, grouping.groups[group]);
    if (const auto& error = searches[group]->space().error();
        error && (!reached.error || error->position < reached.error->position))
      reached.error = error;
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
    Path own = Configurations::path_to(*searches[group], id);
    for (const std::uint32_t process : grouping.groups[group++]) reached.path->initial[process] = own.initial[process];
    std::ranges::move(own.transitions, std::back_inserter(reached.path->transitions));
  }
  return reached;
}

evidence::Evidence show_checked(const Tables& tables, Path path, bool is_local, const std::vector<std::string>& labels,
                                std::string message, Control& control) {
  const TimedRun run = find_dates(tables, std::move(path), is_local, control);
  if (!is_run_to(tables.system, run, labels)) throw std::logic_error("the checker rejected a run");
  return show_run(tables.system, run, std::move(message));
}

}  // namespace

evidence::OldAnswer check_never(const System& system, const std::vector<std::string>& labels, Method method,
                                Control& control) {
  const Labels wanted(system, labels);
  const StaticLimits limits(system);
  const Tables tables(system, limits);
  const std::optional<Remark> obstacle = obstacle_to_unfolding(system);
  if (obstacle && method == Method::unfolding)
    throw InputError(obstacle->position, "this network cannot be unfolded: " + obstacle->text);
  bool unfolds = method == Method::unfolding || (method != Method::zones && !obstacle && has_concurrent_syncs(system));
  Reached reached = unfolds ? search_unfolding(tables, wanted, control) : search_zones(tables, wanted, control);
  // A group by itself may come to an error that the others leave no time for.
  if (unfolds && reached.error && !reached.path) {
    reached = search_zones(tables, wanted, control);
    unfolds = false;
  }
  evidence::Evidence how{.kind = "method", .message = unfolds ? "by the unfolding" : "by zones"};
  if (obstacle && method != Method::zones)
    how.message += fmt::format(", as {} (line {})", obstacle->text, obstacle->position.line);
  evidence::OldAnswer answer{reached.path ? Verdict::fails : Verdict::holds};
  if (reached.path) {
    answer.evidence.push_back(show_checked(tables, std::move(*reached.path), unfolds, labels,
                                           fmt::format("this run reaches {}", fmt::join(labels, ", ")), control));
  } else if (reached.error) {
    throw InputError(
        reached.error->position,
        fmt::format("in a reachable step, {}; `--property error-free` shows the run", reached.error->what()));
  }
  answer.evidence.push_back(std::move(how));
  return answer;
}

evidence::OldAnswer check_error_free(const System& system, std::uint64_t& discrete_states, Control& control) {
  const StaticLimits limits(system);
  const Tables tables(system, limits);
  Reached reached = search_zones(tables, Labels(system, {}), control);
  discrete_states = reached.discrete_states;
  if (!reached.error) return {};
  evidence::Evidence evidence =
      show_checked(tables, std::move(*reached.path_to_error), false, {}, "after this run a step is in error", control);
  evidence.places.push_back({reached.error->position, reached.error->what()});
  return evidence::OldAnswer::with(Verdict::fails, std::move(evidence));
}

}  // namespace taut::automata
