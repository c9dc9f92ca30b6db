#include "search/cores.h"

#include <numeric>

#include "search/search.h"

namespace taut::search {
namespace {

// One question under assumptions. Where it is split, the sides cover all solutions, so together the assumptions that
// they fail on are a core of the whole.
class CoreTrial {
 public:
  CoreTrial(std::size_t variables, std::atomic<std::int64_t>& allowance, Control& control)
      : allowance_(allowance), control_(control), is_used_(variables) {}

  // `paused` if the allowance ran out.
  Outcome run(Search& search) {
    control_.workers().fork([&](const Workers::Spawn& spawn) { work(search, spawn); });
    if (is_solved_) return Outcome::satisfiable;
    return is_cut_short_ ? Outcome::paused : Outcome::unsatisfiable;
  }

  [[nodiscard]] bool has_used(Literal selector) const { return is_used_[selector.variable()]; }

 private:
  static constexpr std::uint64_t kSteps = 256;
  // A copy of the search costs more than a short trial does, and what the copy learns is lost to later trials.
  static constexpr unsigned kSlicesAlone = 16;

  void work(Search& search, const Workers::Spawn& spawn) {
    Outcome outcome = Outcome::paused;
    for (unsigned slices = 0; outcome == Outcome::paused && !is_solved_ && allowance_ > 0; ++slices) {
      control_.check();
      if (slices >= kSlicesAlone && control_.workers().hungry()) split(search, spawn);
      outcome = search.run(kSteps);
      allowance_ -= static_cast<std::int64_t>(search.take_statistics().conflicts);
    }
    if (outcome == Outcome::satisfiable) is_solved_ = true;
    if (outcome == Outcome::paused) is_cut_short_ = true;
    if (outcome != Outcome::unsatisfiable) return;
    const std::scoped_lock lock(mutex_);
    for (const Literal failed : search.failed_assumptions()) is_used_[failed.variable()] = true;
  }

  void split(Search& search, const Workers::Spawn& spawn) {
    const Literal decision = search.oldest_decision();
    const auto take_side = [shared = search.assumptions()](Search& own, Literal side) {
      std::vector<Literal> assumptions = shared;
      assumptions.push_back(side);
      own.assume(std::move(assumptions));
    };
    take_side(search, decision);
    const auto other = std::make_shared<Search>(search);
    take_side(*other, ~decision);
    spawn([this, other, &spawn] { work(*other, spawn); });
  }

  std::atomic<std::int64_t>& allowance_;
  Control& control_;
  std::atomic<bool> is_solved_ = false;
  std::atomic<bool> is_cut_short_ = false;
  std::mutex mutex_;
  std::vector<bool> is_used_;  // by variable
};

class CoreFinder {
 public:
  CoreFinder(const Formula& formula, std::span<const Literal> selectors, std::uint64_t conflicts, Control& control)
      : formula_(formula),
        selectors_(selectors),
        control_(control),
        allowance_(static_cast<std::int64_t>(std::min<std::uint64_t>(conflicts, INT64_MAX))),
        open_(selectors.size()) {
    std::iota(open_.begin(), open_.end(), 0);
  }

  // Whether it got to the end. Throws Stopped.
  bool shrink(dbm::Weights weights) {
    Search search(formula_, {.weights = weights}, control_);
    const std::int64_t granted = allowance_;
    const Outcome first = refute_all(search);
    TAUT_ASSERT(first != Outcome::satisfiable);
    if (first == Outcome::paused) return false;
    // The first core is most of the gain. Each further trial is about as hard, so they need room for several.
    allowance_ -= std::min<std::int64_t>(allowance_, kFirstTrialsCharge * (granted - allowance_));
    for (std::size_t chunk = open_.size() / kFirstChunks; !open_.empty();) {
      // What recent conflicts had least to do with is most likely to be spare, and leaves most learned clauses valid.
      std::ranges::stable_sort(open_, std::greater(),
                               [&](std::uint32_t member) { return search.activity(selectors_[member].variable()); });
      chunk = std::clamp<std::size_t>(chunk, 1, open_.size());
      const Outcome outcome = try_without(search, chunk);
      if (outcome == Outcome::paused) return false;
      if (outcome == Outcome::satisfiable && chunk == 1) {
        needed_.push_back(open_.back());
        open_.pop_back();
      }
      chunk = outcome == Outcome::satisfiable ? chunk / 2 : chunk + 1;
    }
    return true;
  }

  [[nodiscard]] std::vector<std::uint32_t> members() const {
    std::vector<std::uint32_t> all = needed_;
    all.insert(all.end(), open_.begin(), open_.end());
    std::ranges::sort(all);
    return all;
  }

 private:
  static constexpr std::size_t kFirstChunks = 8;
  static constexpr std::int64_t kFirstTrialsCharge = 4;
  // A trial without any conflict still has to take its assumptions.
  static constexpr std::size_t kAssumptionsPerConflict = 16;

  // If the beginning of the refutation already draws on most members, so will the whole, and each smaller core takes a
  // far longer one. Random problems are often so. Then this gives up early, with `paused`.
  Outcome refute_all(Search& search) {
    constexpr std::int64_t kShortestProbe = 50;
    const auto is_idle = [&](Literal selector) { return search.activity(selector.variable()) == 0; };
    for (const std::int64_t share : {48, 16}) {
      const std::int64_t held_back =
          std::max<std::int64_t>(0, allowance_ - std::max(kShortestProbe, allowance_ / share));
      allowance_ -= held_back;
      const Outcome probed = try_without(search, 0);
      allowance_ += held_back;
      if (probed != Outcome::paused || 4 * std::ranges::count_if(selectors_, is_idle) < std::ssize(selectors_))
        return probed;
    }
    return try_without(search, 0);
  }

  // Leaves out so many of the last open members. After a refutation, only the open members that it used stay.
  Outcome try_without(Search& search, std::size_t count) {
    std::vector<bool> is_kept(selectors_.size());
    for (const std::uint32_t member : needed_) is_kept[member] = true;
    for (const std::uint32_t member : std::span(open_).first(open_.size() - count)) is_kept[member] = true;
    // The other selectors are denied, so that the search spends nothing on their clauses.
    std::vector<Literal> assumptions;
    for (std::size_t index = 0; index < selectors_.size(); ++index)
      assumptions.push_back(is_kept[index] ? selectors_[index] : ~selectors_[index]);
    search.assume(std::move(assumptions));
    CoreTrial trial(formula_.variables(), allowance_, control_);
    const Outcome outcome = trial.run(search);
    allowance_ -= static_cast<std::int64_t>(1 + (selectors_.size() / kAssumptionsPerConflict));
    if (outcome == Outcome::unsatisfiable)
      std::erase_if(open_, [&](std::uint32_t own) { return !is_kept[own] || !trial.has_used(selectors_[own]); });
    return outcome;
  }

  const Formula& formula_;
  std::span<const Literal> selectors_;
  Control& control_;
  std::atomic<std::int64_t> allowance_;  // of conflicts
  std::vector<std::uint32_t> needed_;    // the rest of the core has a solution without any one of these
  std::vector<std::uint32_t> open_;
};

}  // namespace

Core find_core(const Formula& formula, dbm::Weights weights, std::span<const Literal> selectors,
               std::uint64_t conflicts, Control& control) {
  CoreFinder finder(formula, selectors, conflicts, control);
  bool is_irreducible = false;
  try {
    is_irreducible = finder.shrink(weights);
  } catch (const Stopped&) {
    is_irreducible = false;
  }
  return {finder.members(), is_irreducible};
}

}  // namespace taut::search
