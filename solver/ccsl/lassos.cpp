// Endless schedules that break a formula. A periodic schedule is one that breaks `false`.
//
// A cycle of the product with the tableau is one. So is a path after which counters have only grown, if it can repeat.
// That there is none is shown on the whole product or, if that does not end, on the product with capped counters.
#include <fmt/format.h>

#include <set>

#include "ccsl/analyses.h"
#include "ccsl/scheduling.h"
#include "ccsl/tableau.h"
#include "explore/lasso.h"

namespace taut::ccsl {
namespace {

struct Lasso {
  std::vector<Step> prefix;
  std::vector<Step> loop;
};

class Product {
  using Obligations = Tableau::Obligations;

 public:
  Product(const Specification& specification, const Tableau& tableau, std::uint32_t cap, Control& control)
      : counters_(specification, cap, control), tableau_(tableau), control_(control), states_(counters_.width() + 1) {
    add(counters_.initial(), Tableau::kStart, 0);
  }

  // Breadth first, until it has about so many arcs, or else to this depth.
  void grow(std::size_t most_arcs, Depth depth) {
    while (!complete() && (depth ? depths_[arcs_.size()] <= *depth : arc_count_ < most_arcs)) {
      control_.check();
      const auto from = static_cast<std::uint32_t>(arcs_.size());
      const State state = state_of(from);
      const Obligations obligations = obligations_of(from);
      std::vector<Arc>& arcs = arcs_.emplace_back();
      const std::vector<Step>& steps = counters_.steps_in(state);
      meets_deadlock = meets_deadlock || steps.empty();
      for (std::uint32_t step = 0; step < steps.size(); ++step) {
        for (const auto [next, put_off] : tableau_.ways(obligations, steps[step])) {
          for (const State& after : counters_.successors(state, steps[step]))
            arcs.push_back({add(after, next, depths_[from] + 1), step, put_off});
        }
      }
      arc_count_ += 1 + arcs.size();
      control_.count({.states = 1});
    }
  }
  [[nodiscard]] bool complete() const { return arcs_.size() == states_.size(); }
  [[nodiscard]] std::uint32_t depth() const { return depths_[arcs_.size() - 1]; }
  [[nodiscard]] const Counters& counters() const { return counters_; }

  // The nearest state on a cycle that puts nothing off for ever.
  std::optional<std::uint32_t> fair_state() {
    const explore::Successors successors = [&](std::uint32_t from, std::vector<std::uint32_t>& next) {
      next.clear();
      for (const Arc& arc : arcs_from(from)) next.push_back(arc.to);
    };
    components_ = explore::cyclic_components(states_.size(), std::array{0U}, successors, control_);
    std::map<std::uint32_t, Obligations> always_put_off;
    for (std::uint32_t from = 0; from < arcs_.size(); ++from) {
      for (const Arc& arc : arcs_[from]) {
        if (components_[from] != 0 && components_[arc.to] == components_[from])
          always_put_off.try_emplace(components_[from], kAll).first->second &= arc.put_off;
      }
    }
    for (std::uint32_t state = 0; state < arcs_.size(); ++state) {
      if (components_[state] != 0 && always_put_off[components_[state]] == 0) return state;
    }
    return std::nullopt;
  }

  std::optional<Lasso> find_lasso() {
    constexpr std::uint32_t kMostStarts = 300;
    constexpr std::size_t kMostTried = 3000;
    if (const std::optional<std::uint32_t> start = fair_state()) {
      return Lasso{prefix_to(*start), walk(
                                          *start, SIZE_MAX,
                                          [&](std::uint32_t end, Obligations put_off, const auto& /*steps*/) {
                                            return end == *start && put_off == 0;
                                          },
                                          components_[*start])
                                          .value()};
    }
    for (std::uint32_t start = 0; start < std::min<std::size_t>(kMostStarts, arcs_.size()) && !complete(); ++start) {
      const State first = state_of(start);
      auto loop = walk(start, kMostTried, [&](std::uint32_t end, Obligations put_off, const auto& steps) {
        return put_off == 0 && obligations_of(end) == obligations_of(start) && counters_.covers(state_of(end), first) &&
               counters_.can_repeat(first, steps());
      });
      if (loop) return Lasso{prefix_to(start), std::move(*loop)};
    }
    return std::nullopt;
  }

  bool meets_deadlock = false;

 private:
  static constexpr Obligations kAll = ~Obligations{0};
  struct Arc {
    std::uint32_t to;
    std::uint32_t step;
    Obligations put_off;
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

  std::vector<Step> prefix_to(std::uint32_t goal) {
    if (goal == 0) return {};
    return walk(0, SIZE_MAX,
                [&](std::uint32_t end, Obligations /*put_off*/, const auto& /*steps*/) { return end == goal; })
        .value();
  }

  // The shortest path whose end is accepted, by its state and by what all of its arcs have put off.
  template <class Accepts>
  std::optional<std::vector<Step>> walk(std::uint32_t start, std::size_t most, Accepts accepts,
                                        std::uint32_t component = 0) {
    struct Visit {
      std::uint32_t state;
      Obligations put_off;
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
        const Obligations put_off = visits[head].put_off & arc.put_off;
        if ((component != 0 && components_[arc.to] != component) || !seen.emplace(arc.to, put_off).second) continue;
        visits.push_back({arc.to, put_off, head, arc.step});
        if (accepts(arc.to, put_off, steps)) return steps();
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

Outcome search_lasso(const Specification& specification, const explore::TemporalFormula& formula, Depth depth,
                     Control& control) {
  constexpr std::size_t kFewArcs = 20'000;
  constexpr std::size_t kMostArcs = 4'000'000;
  const Tableau tableau(formula);
  Product product(specification, tableau, 0, control);
  product.grow(kFewArcs, {});
  if (auto lasso = product.find_lasso(); lasso || product.complete()) return {std::move(lasso), product.meets_deadlock};
  for (const std::uint32_t cap :
       product.counters().is_finite() ? std::vector<std::uint32_t>() : std::vector<std::uint32_t>{1, 2, 4, 16}) {
    Product capped(specification, tableau, cap, control);
    capped.grow(kMostArcs / 4, {});
    if (!capped.complete()) break;
    if (!capped.fair_state()) return {std::nullopt, product.meets_deadlock};
  }
  product.grow(kMostArcs, depth);
  if (auto lasso = product.find_lasso(); lasso || product.complete()) return {std::move(lasso), product.meets_deadlock};
  throw Undecided({.doubt = Doubt::no_lasso, .number = product.depth()});
}

// With many clocks the steps cannot be listed, but the largest ones soon repeat.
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

evidence::Evidence show_lasso(const Specification& specification, Lasso lasso, std::string message) {
  // The same schedule, with its loop begun as early as it can be.
  for (; !lasso.prefix.empty() && lasso.prefix.back() == lasso.loop.back(); lasso.prefix.pop_back())
    std::rotate(lasso.loop.begin(), lasso.loop.end() - 1, lasso.loop.end());
  const std::size_t loop = lasso.prefix.size();
  lasso.prefix.insert(lasso.prefix.end(), lasso.loop.begin(), lasso.loop.end());
  evidence::Evidence evidence = show_steps(specification, lasso.prefix, "lasso",
                                           fmt::format("{}, repeating from step {} for ever", message, loop + 1));
  evidence.figures["loop"] = std::to_string(loop + 1);
  return evidence;
}

bool has_endless_schedule(const Specification& specification, Depth depth, Control& control) {
  try {
    return check_periodic(specification, depth, control).verdict == Verdict::holds;
  } catch (const Stopped&) {
    throw;
  } catch (const Undecided&) {
    // Without a deadlock every schedule goes on, even if none is seen to repeat.
    if (check_deadlock_free(specification, depth, control).verdict == Verdict::holds) return true;
    throw Undecided(Doubt::maybe_not_endless);
  }
}

}  // namespace

evidence::OldAnswer check_periodic(const Specification& specification, Depth depth, Control& control) {
  explore::TemporalFormula never;
  never.root = never.negated(never.add({}));
  std::optional<Lasso> lasso = follow_largest_steps(specification, control);
  if (!lasso) lasso = search_lasso(specification, never, depth, control).lasso;
  return lasso ? evidence::OldAnswer::with(Verdict::holds,
                                           show_lasso(specification, std::move(*lasso), "this schedule is allowed"))
               : evidence::OldAnswer::with(Verdict::fails,
                                           {.kind = "no-run", .message = "every schedule ends in a deadlock"});
}

evidence::OldAnswer check_ltl(const Specification& specification, const explore::TemporalFormula& formula, Depth depth,
                              Control& control) {
  Outcome outcome = search_lasso(specification, formula, depth, control);
  if (!outcome.lasso && !has_endless_schedule(specification, depth, control)) {
    return evidence::OldAnswer::with(Verdict::fails,
                                     {.kind = "no-run",
                                      .message = "every schedule ends in a deadlock, so none meets the formula; "
                                                 "`deadlock-free` shows one"});
  }
  evidence::OldAnswer answer =
      outcome.lasso ? evidence::OldAnswer::with(Verdict::fails, show_lasso(specification, std::move(*outcome.lasso),
                                                                           "this schedule breaks the formula"))
                    : evidence::OldAnswer();
  if (outcome.meets_deadlock)
    answer.evidence.push_back(
        {.kind = "remark",
         .message = "some schedules end in a deadlock, and are not judged; `deadlock-free` shows one"});
  return answer;
}

}  // namespace taut::ccsl
