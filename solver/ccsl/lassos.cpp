// Endless schedules that break a formula. A periodic schedule is one that breaks `false`.
//
// A cycle of the product with the tableau is one. So is a path after which counters have only grown, if it can repeat.
// That there is none is shown on the whole product or, if that does not end, on the product with capped counters.
// counters.h says why both are sound.
#include <cmath>
#include <set>

#include "base/assert.h"
#include "ccsl/analyses.h"
#include "ccsl/checker/replay.h"
#include "ccsl/scheduling.h"
#include "ccsl/tableau.h"
#include "explore/lasso.h"

namespace taut::ccsl {
namespace {

struct Lasso {
  std::vector<Step> stem;
  std::vector<Step> loop;
};

class Product {
  using Obligations = Tableau::Obligations;

 public:
  Product(const Specification& specification, const Tableau& tableau, std::uint32_t cap, Control& control)
      : counters_(specification, cap, control), tableau_(tableau), control_(control), states_(counters_.width() + 1) {
    add(counters_.initial(), Tableau::kStart, 0);
  }

  // Breadth first, to this depth or else until its arcs have used up the budget.
  void grow(Work budget, std::optional<std::uint32_t> depth) {
    const std::uint64_t most_arcs = std::max<Work>(1, budget / cost::kArc);
    while (!complete() && (depth ? depths_[arcs_.size()] <= *depth : arc_count_ < most_arcs)) {
      control_.check();
      const auto from = static_cast<std::uint32_t>(arcs_.size());
      const State state = state_of(from);
      const Obligations obligations = obligations_of(from);
      std::vector<Arc>& arcs = arcs_.emplace_back();
      const std::vector<Step>& steps = counters_.steps_in(state);
      meets_deadlock = meets_deadlock || steps.empty();
      for (std::uint32_t step = 0; step < steps.size(); ++step) {
        for (const auto [next, postponed] : tableau_.branches(obligations, steps[step])) {
          for (const State& after : counters_.successors(state, steps[step]))
            arcs.push_back({add(after, next, depths_[from] + 1), step, postponed});
        }
      }
      arc_count_ += 1 + arcs.size();
      control_.count({.states = 1});
    }
  }
  [[nodiscard]] bool complete() const { return arcs_.size() == states_.size(); }
  [[nodiscard]] std::uint32_t depth() const { return depths_[arcs_.size() - 1]; }
  [[nodiscard]] const Counters& counters() const { return counters_; }

  // The nearest state on a cycle that postpones nothing for ever.
  std::optional<std::uint32_t> fair_state() {
    const explore::Successors successors = [&](std::uint32_t from, std::vector<std::uint32_t>& next) {
      next.clear();
      for (const Arc& arc : arcs_from(from)) next.push_back(arc.to);
    };
    components_ = explore::cyclic_components(states_.size(), std::array{0U}, successors, control_);
    std::map<std::uint32_t, Obligations> always_postponed;
    for (std::uint32_t from = 0; from < arcs_.size(); ++from) {
      for (const Arc& arc : arcs_[from]) {
        if (components_[from] != 0 && components_[arc.to] == components_[from])
          always_postponed.try_emplace(components_[from], kAll).first->second &= arc.postponed;
      }
    }
    for (std::uint32_t state = 0; state < arcs_.size(); ++state) {
      if (components_[state] != 0 && always_postponed[components_[state]] == 0) return state;
    }
    return std::nullopt;
  }

  // The budget is for loops after which counters have grown. It is spread over more starts and over longer loops alike.
  std::optional<Lasso> find_lasso(Work budget) {
    if (const std::optional<std::uint32_t> start = fair_state()) {
      const auto closes = [&](std::uint32_t end, Obligations postponed, const auto& /*steps*/) {
        return end == *start && postponed == 0;
      };
      return Lasso{stem_to(*start), shortest_path(*start, SIZE_MAX, closes, components_[*start]).value()};
    }
    constexpr std::size_t kAspect = 10;  // the visits from one start, over the number of starts
    const Work square = budget / (kAspect * cost::kLoopVisit);
    const auto starts = static_cast<std::size_t>(std::sqrt(static_cast<double>(square)));
    for (std::uint32_t start = 0; start < std::min(starts, arcs_.size()) && !complete(); ++start) {
      const State first = state_of(start);
      auto loop =
          shortest_path(start, kAspect * starts, [&](std::uint32_t end, Obligations postponed, const auto& steps) {
            return postponed == 0 && obligations_of(end) == obligations_of(start) &&
                   counters_.covers(state_of(end), first) && counters_.can_repeat(first, steps());
          });
      if (loop) return Lasso{stem_to(start), std::move(*loop)};
    }
    return std::nullopt;
  }

  bool meets_deadlock = false;

 private:
  static constexpr Obligations kAll = ~Obligations{0};
  struct Arc {
    std::uint32_t to;
    std::uint32_t step;
    Obligations postponed;
  };

  [[nodiscard]] State state_of(std::uint32_t id) const { return counters_.unpack(states_[id]); }
  [[nodiscard]] Obligations obligations_of(std::uint32_t id) const { return states_[id][counters_.width()]; }
  [[nodiscard]] std::span<const Arc> arcs_from(std::uint32_t id) const {
    return id < arcs_.size() ? arcs_[id] : std::span<const Arc>();
  }

  std::uint32_t add(const State& state, Obligations obligations, std::uint32_t depth) {
    std::vector<explore::StateWord> packed(counters_.width() + 1, obligations);
    counters_.pack(state, packed.data());
    const auto [id, is_new] = states_.insert(packed.data());
    if (is_new) depths_.push_back(depth);
    return id;
  }

  std::vector<Step> stem_to(std::uint32_t goal) {
    if (goal == 0) return {};
    return shortest_path(
               0, SIZE_MAX,
               [&](std::uint32_t end, Obligations /*postponed*/, const auto& /*steps*/) { return end == goal; })
        .value();
  }

  // The shortest path whose end is accepted, by its state and by what all of its arcs have postponed.
  template <class Accepts>
  std::optional<std::vector<Step>> shortest_path(std::uint32_t start, std::size_t most, Accepts accepts,
                                                 std::uint32_t component = 0) {
    struct Visit {
      std::uint32_t state;
      Obligations postponed;
      std::size_t parent;
      std::uint32_t step;
    };
    std::vector<Visit> visits{{start, kAll, 0, 0}};
    std::set<std::pair<std::uint32_t, Obligations>> seen;
    const auto steps = [&] {
      std::vector<Step> path;
      for (std::size_t index = visits.size() - 1; index > 0; index = visits[index].parent)
        path.push_back(counters_.steps_in(state_of(visits[visits[index].parent].state))[visits[index].step]);
      std::ranges::reverse(path);
      return path;
    };
    for (std::size_t head = 0; head < visits.size() && visits.size() < most; ++head) {
      control_.check();
      for (const Arc& arc : arcs_from(visits[head].state)) {
        const Obligations postponed = visits[head].postponed & arc.postponed;
        if ((component != 0 && components_[arc.to] != component) || !seen.emplace(arc.to, postponed).second) continue;
        visits.push_back({arc.to, postponed, head, arc.step});
        if (accepts(arc.to, postponed, steps)) return steps();
      }
    }
    return std::nullopt;
  }

  Counters counters_;
  const Tableau& tableau_;
  Control& control_;
  explore::StateSet states_;
  std::vector<std::uint32_t> depths_;
  std::vector<std::vector<Arc>> arcs_;  // of the states that are expanded
  std::size_t arc_count_ = 0;
  std::vector<std::uint32_t> components_;
};

struct Outcome {
  std::optional<Lasso> lasso;
  bool meets_deadlock = false;
};

bool caps_prove_no_lasso(const Specification& specification, const Tableau& tableau, Work budget, Control& control) {
  for (const std::uint32_t cap : kCaps) {
    Product capped(specification, tableau, cap, control);
    capped.grow(budget / kCaps.size(), {});
    if (!capped.complete()) return false;
    if (!capped.fair_state()) return true;
  }
  return false;
}

Outcome search_lasso(const Specification& specification, const explore::TemporalFormula& formula,
                     const Options& options, Work budget, Control& control) {
  const Tableau tableau(formula);
  Product product(specification, tableau, 0, control);
  // Most products are small or have a short lasso, and need no caps.
  const Work usual = std::min(budget, kUsualBudget);
  product.grow(usual / 200, {});
  std::optional<Lasso> lasso = product.find_lasso(usual);
  if (!lasso && !product.complete()) {
    if (!product.counters().is_finite() && caps_prove_no_lasso(specification, tableau, budget, control))
      return {std::nullopt, product.meets_deadlock};
    product.grow(budget, options.depth);
    lasso = product.find_lasso(budget);
  }
  if (!lasso && !product.complete()) throw Undecided({.doubt = Doubt::no_lasso, .number = product.depth()});
  return {std::move(lasso), product.meets_deadlock};
}

// With many clocks the steps cannot be listed, but the largest ones soon repeat. If they do not, the search decides.
std::optional<Lasso> follow_largest_steps(const Specification& specification, Control& control) {
  constexpr std::size_t kLongest = 1000;
  const Counters counters(specification, 0, control);
  Random random(1);
  std::vector<State> states{counters.initial()};
  std::vector<Step> steps;
  while (steps.size() < kLongest) {
    std::optional<Step> step =
        pick_step(counters, states.back(), std::array{Policy{Policy::Kind::maximal}}, random, control);
    if (!step) break;
    states.push_back(counters.after(states.back(), steps.emplace_back(std::move(*step))));
    for (auto start = std::ssize(steps); start-- > 0;) {
      if (counters.covers(states.back(), states[start]) &&
          counters.can_repeat(states[start], std::span(steps).subspan(start)))
        return Lasso{{steps.begin(), steps.begin() + start}, {steps.begin() + start, steps.end()}};
    }
  }
  return std::nullopt;
}

evidence::ClockSchedule schedule_of(Lasso lasso) {
  TAUT_ASSERT(!lasso.loop.empty());
  // The same schedule, with its loop begun as early as it can be.
  for (; !lasso.stem.empty() && lasso.stem.back() == lasso.loop.back(); lasso.stem.pop_back())
    std::rotate(lasso.loop.begin(), lasso.loop.end() - 1, lasso.loop.end());
  const std::size_t loop = lasso.stem.size();
  lasso.stem.insert(lasso.stem.end(), lasso.loop.begin(), lasso.loop.end());
  return {std::move(lasso.stem), loop};
}

bool has_endless_schedule(const Specification& specification, const Options& options, Work budget, Control& control) {
  try {
    return check_periodic(specification, options, budget, control).verdict == Verdict::holds;
  } catch (const Stopped&) {
    throw;
  } catch (const Undecided& undecided) {
    if (undecided.reason.doubt == Doubt::rejected) throw;
    // Without a deadlock every schedule goes on, even if none is seen to repeat.
    if (check_deadlock_free(specification, options, budget, control).verdict == Verdict::holds) return true;
    throw Undecided(Doubt::maybe_not_endless);
  }
}

}  // namespace

evidence::ClocksAnswer check_periodic(const Specification& specification, const Options& options, Work budget,
                                      Control& control) {
  explore::TemporalFormula never;
  never.root = never.negated(never.add({}));
  std::optional<Lasso> lasso = follow_largest_steps(specification, control);
  if (!lasso) lasso = search_lasso(specification, never, options, budget, control).lasso;
  if (!lasso) return evidence::ClocksAnswer::with(Verdict::fails, evidence::NoEndlessSchedule{});
  const evidence::ClockSchedule schedule = schedule_of(std::move(*lasso));
  auto answer = evidence::ClocksAnswer::with(Verdict::holds, evidence::PeriodicSchedule{schedule});
  answer.is_verified = checker::confirm_endless(specification, schedule, control);
  return answer;
}

evidence::ClocksAnswer check_ltl(const Specification& specification, const explore::TemporalFormula& formula,
                                 const Options& options, Work budget, Control& control) {
  Outcome outcome = search_lasso(specification, formula, options, budget, control);
  if (!outcome.lasso && !has_endless_schedule(specification, options, budget, control))
    return evidence::ClocksAnswer::with(Verdict::fails, evidence::NoEndlessSchedule{.is_about_formula = true});
  evidence::ClocksAnswer answer{outcome.lasso ? Verdict::fails : Verdict::holds};
  if (outcome.lasso) {
    evidence::ClockSchedule schedule = schedule_of(std::move(*outcome.lasso));
    answer.is_verified = checker::confirm_endless(specification, schedule, control);
    checker::confirm_broken(formula, schedule);
    answer.evidence.emplace_back(evidence::PeriodicSchedule{std::move(schedule), true});
  }
  if (outcome.meets_deadlock) answer.evidence.emplace_back(evidence::UnjudgedDeadlocks{});
  return answer;
}

}  // namespace taut::ccsl
