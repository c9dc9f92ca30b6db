#include "tcsp/conflict.h"

#include <numeric>

#include "base/shrinking.h"
#include "tcsp/blocks.h"
#include "tcsp/schedule.h"
#include "tcsp/solve.h"
#include "tcsp/witnessing.h"

namespace taut {
namespace {

using Constraints = std::vector<ConstraintId>;

// Above this many points a trial goes to the decomposing solver, and is charged by size alone.
constexpr std::size_t kSmallTrial = 512;

class Shrinker {
 public:
  Shrinker(const Network& network, const std::vector<bool>& structural, std::uint64_t budget, Control& control)
      : network_(network), control_(control), budget_(budget) {
    for (std::size_t index = 0; index < network.size(); ++index) {
      (structural[index] ? background_ : suspects_).emplace_back(index);
    }
    // Large networks may spend a fixed number of passes on top.
    if (budget != 0 && budget != kNoConflictBudget && network.points() > kSmallTrial) budget_ += 8 * network.size();
  }

  Conflict run() {
    bool irreducible = false;
    try {
      if (!background_.empty() && conflicts({}) == true) suspects_ = std::exchange(background_, {});
      irreducible = start_from_cycle() || drop_spare();
    } catch (const Undecided&) {
      irreducible = false;
    }
    std::ranges::sort(suspects_, std::less<std::uint32_t>());
    return {std::move(suspects_), irreducible};
  }

 private:
  // Nothing if the budget runs out first.
  std::optional<bool> conflicts(Constraints tried) {
    if (budget_ == 0) return std::nullopt;
    tried.insert(tried.end(), background_.begin(), background_.end());
    const Excerpt excerpt(network_, std::move(tried));
    if (excerpt.network.points() > kSmallTrial || excerpt.network.is_simple()) {
      budget_ -= std::min(budget_, excerpt.network.size() / 8);
      return !find_scenario(excerpt.network, control_);
    }
    const std::optional<bool> consistent = consistent_within(excerpt.network, budget_, control_);
    return consistent ? std::optional(!*consistent) : std::nullopt;
  }

  // True if that settles it: a cycle of plain intervals has no smaller conflict inside it.
  bool start_from_cycle() {
    Constraints all = suspects_;
    all.insert(all.end(), background_.begin(), background_.end());
    Scenario hulls;
    for (const ConstraintId constraint : all) hulls.push_back(network_.hull(constraint));
    const auto outcome = schedule_scenario(network_.points(), hulls, control_);
    const auto* cycle = std::get_if<NegativeCycle>(&outcome);
    if (cycle == nullptr) return false;
    Constraints on_cycle;
    for (const ConstraintId index : cycle->constraints) {
      if (index < suspects_.size()) on_cycle.push_back(all[index]);
    }
    suspects_ = std::move(on_cycle);
    return background_.empty() && std::ranges::all_of(suspects_, [&](auto id) { return network_.is_simple(id); });
  }

  bool drop_spare() {
    // Neighbours in time go together, so the first halvings home in on a local conflict.
    std::ranges::stable_sort(suspects_, {}, [&](ConstraintId constraint) -> std::uint32_t {
      return network_.terms(constraint).front().pair.to;
    });
    return shrink(suspects_, [&](const Constraints& rest) { return conflicts(rest); });
  }

  const Network& network_;
  Control& control_;
  std::uint64_t budget_;
  Constraints background_;
  Constraints suspects_;
};

}  // namespace

std::uint64_t budget_for_conflict(std::size_t constraints, std::uint64_t budget, const Control& control) {
  constexpr std::uint64_t kEasySearch = 20;
  const std::uint64_t conflicts = control.statistics().conflicts;
  return conflicts > kEasySearch && Int128{conflicts} * constraints > budget / 20 ? 0 : budget;
}

Conflict find_conflict(const Network& network, const std::vector<bool>& structural, std::uint64_t budget,
                       Control& control) {
  return Shrinker(network, structural, budget, control).run();
}

}  // namespace taut
