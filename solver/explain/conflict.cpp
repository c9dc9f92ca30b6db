#include "explain/conflict.h"

#include <numeric>

#include "base/shrinking.h"
#include "explain/selectors.h"
#include "tcsp/blocks.h"
#include "tcsp/schedule.h"
#include "tcsp/solve.h"
#include "tcsp/witnessing.h"

namespace taut::explain {
namespace {

using Constraints = std::vector<ConstraintId>;

// Above this many points a trial goes to the decomposing solver, and is charged by size alone.
constexpr std::size_t kSmallTrial = 512;

// For each constraint. With unions, each window along a large network takes a search.
Work cost_in_trial(const Network& network) {
  constexpr Work kTimesForUnions = 16;
  return cost::kConstraint * (network.points() > kSmallTrial && !network.is_simple() ? kTimesForUnions : 1);
}

class Shrinker {
 public:
  Shrinker(const Network& network, const std::vector<bool>& structural, Work budget, Control& control)
      : network_(network), control_(control), meter_(budget) {
    for (std::size_t index = 0; index < network.size(); ++index) {
      (structural[index] ? background_ : suspects_).emplace_back(index);
    }
  }

  Conflict run() {
    bool irreducible = false;
    try {
      const std::uint64_t conflicts_so_far = control_.statistics().conflicts;
      if (!background_.empty() && conflicts({}) == true) suspects_ = std::exchange(background_, {});
      if (start_from_cycle()) {
        irreducible =
            background_.empty() && std::ranges::all_of(suspects_, [&](auto id) { return network_.is_simple(id); });
      } else {
        irreducible = start_from_part(conflicts_so_far);
      }
      irreducible = irreducible || drop_spare();
    } catch (const Undecided& undecided) {
      if (undecided.reason.doubt == Doubt::rejected) throw;
      irreducible = false;
    }
    std::ranges::sort(suspects_, std::less<std::uint32_t>());
    return {std::move(suspects_), irreducible};
  }

 private:
  // Nothing if the budget runs out first.
  std::optional<bool> conflicts(Constraints tried) {
    if (meter_.is_spent()) return std::nullopt;
    tried.insert(tried.end(), background_.begin(), background_.end());
    const tcsp::Excerpt excerpt(network_, std::move(tried));
    if (excerpt.network.points() > kSmallTrial || excerpt.network.is_simple()) {
      meter_.spend(excerpt.network.size() * cost_in_trial(excerpt.network));
      return !tcsp::find_scenario(excerpt.network, control_);
    }
    const std::optional<bool> consistent = tcsp::consistent_within(excerpt.network, meter_, control_);
    return consistent ? std::optional(!*consistent) : std::nullopt;
  }

  // Whether the hulls have a negative cycle. One of plain intervals has no smaller conflict inside it.
  bool start_from_cycle() {
    Constraints all = suspects_;
    all.insert(all.end(), background_.begin(), background_.end());
    Scenario hulls;
    for (const ConstraintId constraint : all) hulls.push_back(network_.hull(constraint));
    const auto outcome = tcsp::schedule_scenario(network_.points(), hulls, control_);
    const auto* cycle = std::get_if<tcsp::NegativeCycle>(&outcome);
    if (cycle == nullptr) return false;
    std::vector<verify::CitedEdge> edges = cycle->cited();
    Constraints on_cycle;
    for (verify::CitedEdge& cited : edges) {
      if (cited.constraint < suspects_.size()) on_cycle.push_back(all[cited.constraint]);
      cited.constraint = all[cited.constraint];
    }
    verify::confirm_cycle(network_, edges, verify::Ends::outermost);
    suspects_ = std::move(on_cycle);
    return true;
  }

  // Shrinks the conflict within the part that fails, where trials are cheap, before all the background counts again.
  // Returns whether it is known to be irreducible.
  bool start_from_part(std::uint64_t conflicts_so_far) {
    std::optional<tcsp::Refutation> part = tcsp::locate_failure(network_, control_);
    const std::size_t size = part ? part->constraints.size() : network_.size();
    const std::uint64_t conflicts = part ? part->conflicts : conflicts_so_far;
    const std::uint64_t allowance =
        is_hard_to_repeat(size, conflicts) ? allowance_for_core(conflicts, meter_.left()) : 0;
    meter_ = Meter(budget_for_conflict(size, conflicts, meter_.left()));
    if (!part) return trim(allowance);
    std::vector<bool> is_inside(network_.size());
    for (const ConstraintId constraint : part->constraints) is_inside[constraint] = true;
    const auto is_outside = [&](ConstraintId constraint) { return !is_inside[constraint]; };
    Constraints near = suspects_;
    std::erase_if(near, is_outside);
    // The background may be what fails, and then `suspects_` holds nothing else.
    if (near.size() + std::ranges::count_if(background_, std::not_fn(is_outside)) < part->constraints.size())
      return false;
    suspects_ = std::move(near);
    Constraints all_background = background_;
    std::erase_if(background_, is_outside);
    const bool is_trimmed = trim(allowance);
    if (!is_trimmed) drop_spare();
    const bool had_all = background_.size() == all_background.size();
    background_ = std::move(all_background);
    return is_trimmed && had_all;
  }

  // Keeps the suspects that refutations under assumptions use, and returns whether each is needed.
  bool trim(std::uint64_t allowance) {
    if (allowance == 0 || suspects_.size() > search::kMostSelectors) return false;
    Constraints all = suspects_;
    all.insert(all.end(), background_.begin(), background_.end());
    const tcsp::Excerpt excerpt(network_, std::move(all));
    return search::keep_core(suspects_, core_by_selectors(excerpt.network, suspects_.size(), allowance, control_));
  }

  bool drop_spare() {
    // Large networks may spend a fixed number of passes on top.
    constexpr Work kPasses = 64;
    if (!meter_.is_spent()) meter_.grant(kPasses * cost_in_trial(network_) * (suspects_.size() + background_.size()));
    // Neighbours in time go together, so the first halvings home in on a local conflict.
    std::ranges::stable_sort(suspects_, {}, [&](ConstraintId constraint) -> std::uint32_t {
      return network_.terms(constraint).front().pair.to;
    });
    return shrink(suspects_, [&](const Constraints& rest) { return conflicts(rest); });
  }

  const Network& network_;
  Control& control_;
  Meter meter_;
  Constraints background_;
  Constraints suspects_;
};

}  // namespace

bool is_hard_to_repeat(std::size_t constraints, std::uint64_t conflicts) {
  constexpr std::uint64_t kEasySearch = 20;
  constexpr std::size_t kUsualFormula = 1900;
  return conflicts > kEasySearch &&
         Int128{conflicts} * constraints * cost::decision(kUsualFormula) > kUsualConflictBudget;
}

Work budget_for_conflict(std::size_t constraints, std::uint64_t conflicts, Work budget) {
  return budget != kEndlessBudget && is_hard_to_repeat(constraints, conflicts) ? 0 : budget;
}

std::uint64_t allowance_for_core(std::uint64_t conflicts, Work budget) {
  // Selectors make each conflict dearer, so this takes about three times as long as the refutation did.
  constexpr std::uint64_t kRefutations = 2;
  constexpr std::uint64_t kLeast = 1000;
  // Even without a budget it ends, since only the searches from scratch have the presolve, which can count.
  constexpr std::uint64_t kTimesIfEndless = 100;
  return budget == 0 ? 0 : (kLeast + (kRefutations * conflicts)) * (budget == kEndlessBudget ? kTimesIfEndless : 1);
}

Conflict find_conflict(const Network& network, const std::vector<bool>& structural, Work budget, Control& control) {
  TAUT_ASSERT(structural.size() == network.size());
  return Shrinker(network, structural, budget, control).run();
}

}  // namespace taut::explain
