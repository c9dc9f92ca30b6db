#include "automata/verifying.h"

#include "automata/checker/absence.h"
#include "automata/checker/faulty_step.h"
#include "automata/groups.h"

namespace taut::automata {
namespace {

bool within_limits(const std::function<bool()>& confirm) {
  try {
    return confirm();
  } catch (const Undecided& undecided) {
    if (undecided.reason.doubt == Doubt::rejected) throw;
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

bool confirm_groups(const Tables& whole, const std::vector<std::vector<std::uint32_t>>& groups,
                    const std::vector<std::string>& labels, Control& control) {
  std::vector<checker::FixedPoint> parts;
  for (const std::vector<std::uint32_t>& group : groups)
    parts.push_back(find_fixed_point(Tables(whole.system, whole.limits, whole.budget, group), control));
  return checker::confirm_fixed_points(whole.system, parts, labels, control);
}

}  // namespace

bool verify_zones(const Tables& tables, const Reached& reached, const std::vector<std::string>& labels,
                  Control& control) {
  return tables.is_plain && within_limits([&] {
           return checker::confirm_fixed_points(
               tables.system, std::array{fixed_point_of(tables, *reached.zones(), control)}, labels, control);
         });
}

std::vector<bool> verify_absence(const Tables& tables, const Reached& reached, std::span<const Condition> conditions,
                                 Control& control, const std::optional<checker::QuantityBound>& bound) {
  const auto has_deadlock = [](const Condition& condition) { return condition.has(Condition::Kind::deadlock); };
  std::vector<bool> confirmed(conditions.size());
  if (!tables.is_plain || std::ranges::all_of(conditions, has_deadlock)) return confirmed;
  within_limits([&] {
    const std::array whole{fixed_point_of(tables, *reached.zones(), control)};
    if (!checker::confirm_fixed_points(tables.system, whole, {}, control)) return false;
    for (std::size_t index = 0; const Condition& condition : conditions) {
      const bool is_absent =
          !has_deadlock(condition) && checker::lacks(tables.system, whole.front(), condition, bound, control);
      // Where clocks matter, the checker may see a zone as wider than the search does.
      if (!is_absent && !bound && !condition.depends_on_clocks())
        throw Undecided(Reason{Doubt::rejected, {}, "a state of the fixed point answers the query otherwise"});
      confirmed[index++] = is_absent;
    }
    return true;
  });
  return confirmed;
}

// A clock that the loop does not reset may take many rounds to pass its bounds.
bool verify_loop(const Tables& tables, Follower& follower, std::span<const std::uint32_t> loop, RunClaim claim,
                 Control& control) {
  constexpr std::size_t kMostSteps = 20'000;
  return within_limits([&] {
    for (std::size_t more = 2 * kRoundsForAUnit; claim.rounds * loop.size() < kMostSteps; more *= 4) {
      for (std::size_t round = 0; round < more; ++round) follower.go_on(loop, claim.kept);
      claim.rounds += more;
      std::optional<Path> path = follower.path();
      if (!path) return false;
      const std::optional<TimedRun> run = claim.broken == nullptr
                                              ? find_dates(tables, std::move(*path), control)
                                              : find_slow_dates(tables, std::move(*path), kRoundsForAUnit * loop.size(),
                                                                claim.rounds / kRoundsForAUnit, control);
      if (!run) return false;
      if (is_run_to(tables.system, *run, claim, control)) return true;
    }
    return false;
  });
}

bool verify_unfolding(const Tables& whole, const std::vector<std::string>& labels, Control& control) {
  return within_limits([&] {
    const Grouping grouping = group_processes(whole.system, whole.limits);
    return (grouping.groups.size() > 1 && confirm_groups(whole, grouping.groups, labels, control)) ||
           confirm_groups(whole, {whole.members}, labels, control);
  });
}

bool verify_fault(const Tables& tables, const Path& path, const evidence::StepFault& fault, Control& control) {
  // The checker would meet the error of a sender's guard before it knows the step.
  return tables.is_plain && tables.system.channels.empty() && within_limits([&] {
           if (!checker::leads_to_fault(tables.system, path.initial, path.transitions, fault, control))
             throw Undecided(Reason{Doubt::rejected, {}, "the step in error cannot follow the run"});
           return true;
         });
}

}  // namespace taut::automata
