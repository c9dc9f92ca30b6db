#include "csp/refinement.h"

#include <deque>
#include <unordered_set>

#include "explore/states.h"

namespace taut::csp {
namespace {

std::span<const Step> hidden_steps(Processes& processes, Value state) {
  return std::ranges::equal_range(processes.steps(state), Step::kHidden, {}, &Step::label);
}

// What a state offers where it refuses all else. One that can end may do so unasked; nothing if it is not stable.
std::optional<Values> offers_of(Processes& processes, Value state) {
  Values labels;
  for (const Step& step : processes.steps(state)) {
    if (step.label == Step::kEnd) return Values{Step::kEnd};
    if (step.label == Step::kHidden) return std::nullopt;
    if (labels.empty() || labels.back() != step.label) labels.push_back(step.label);
  }
  return labels;
}

class Divergence {
 public:
  explicit Divergence(Processes& processes) : processes_(processes) {}

  // Whether hidden steps can go on for ever. States on the path count as diverging until they are left.
  bool operator()(Value start) {
    if (hidden_steps(processes_, start).empty()) return false;
    std::vector<std::pair<Value, std::span<const Step>>> path;
    for (Value state = start;;) {
      const auto [known, is_new] = diverges_.try_emplace(state, true);
      if (!is_new && known->second) return true;
      if (is_new) path.emplace_back(state, hidden_steps(processes_, state));
      for (; !path.empty() && path.back().second.empty(); path.pop_back()) diverges_[path.back().first] = false;
      if (path.empty()) return false;
      state = path.back().second.front().to;
      path.back().second = path.back().second.subspan(1);
    }
  }

 private:
  Processes& processes_;
  std::unordered_map<Value, bool> diverges_;
};

class NormalForm {
 public:
  struct Set {
    Values states;
    bool is_known = false;
    bool diverges = false;
    std::vector<Values> offers{};  // the minimal ones
    std::map<Value, std::uint32_t> after{};
  };

  NormalForm(Processes& processes, Divergence& divergence) : processes_(processes), divergence_(divergence) {}

  std::uint32_t number_of(Values states) {
    std::unordered_set<Value> seen;
    std::erase_if(states, [&](Value state) { return !seen.insert(state).second; });
    for (std::size_t index = 0; index < states.size(); ++index) {
      for (const Step& step : hidden_steps(processes_, states[index])) {
        if (seen.insert(step.to).second) states.push_back(step.to);
      }
    }
    const auto [known, is_new] = numbers_.try_emplace(processes_.store.set(states), sets_.size());
    if (is_new) sets_.push_back({std::move(states)});
    return known->second;
  }

  const Set& operator[](std::uint32_t number) {
    Set& set = sets_[number];
    if (std::exchange(set.is_known, true)) return set;
    std::map<Value, Values> targets;
    for (const Value state : std::exchange(set.states, {})) {
      set.diverges = set.diverges || divergence_(state);
      for (const Step& step : processes_.steps(state)) {
        if (step.label != Step::kHidden) targets[step.label].push_back(step.to);
      }
      const std::optional<Values> offers = offers_of(processes_, state);
      if (!offers ||
          std::ranges::any_of(set.offers, [&](const Values& known) { return std::ranges::includes(*offers, known); }))
        continue;
      std::erase_if(set.offers, [&](const Values& known) { return std::ranges::includes(known, *offers); });
      set.offers.push_back(*offers);
    }
    for (auto& [label, states] : targets) set.after[label] = number_of(std::move(states));
    return set;
  }

 private:
  Processes& processes_;
  Divergence& divergence_;
  std::deque<Set> sets_;
  std::unordered_map<Value, std::uint32_t> numbers_;
};

class TraceSearch {
  using Kind = Assertion::Kind;
  using Fault = evidence::CspCounterexample::Kind;

 public:
  TraceSearch(Processes& processes, Kind kind, Semantics semantics, Control& control)
      : processes_(processes),
        kind_(kind),
        semantics_(semantics),
        control_(control),
        divergence_(processes),
        normal_(processes, divergence_),
        quota_(processes.budget, cost::kPair) {}

  std::optional<checker::Counterexample> run(Value state, Value specification) {
    visit(state, is_normalised() ? normal_.number_of({kind_ == Kind::refinement ? specification : state}) : 0, 0,
          Step::kHidden);
    for (std::size_t first = 0; first < pairs_.size();) {
      for (std::size_t index = first; index < pairs_.size(); ++index) {
        control_.check();
        if (allows_anything(index)) continue;
        if (std::optional<checker::Counterexample> fault = fault_at(index)) return fault;
        for (const Step& step : hidden_steps(processes_, state_at(index)))
          visit(step.to, set_at(index), index, Step::kHidden);
      }
      control_.count({.states = pairs_.size() - first});
      for (const std::size_t end = pairs_.size(); first < end; ++first) {
        if (std::optional<checker::Counterexample> fault =
                allows_anything(first) ? std::nullopt : take_visible_steps(first))
          return fault;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_normalised() const { return kind_ == Kind::refinement || kind_ == Kind::deterministic; }
  [[nodiscard]] Value state_at(std::size_t index) const { return *pairs_[index] >> 32; }
  [[nodiscard]] std::uint32_t set_at(std::size_t index) const { return *pairs_[index]; }
  bool allows_anything(std::size_t index) {
    return kind_ == Kind::refinement && semantics_ == Semantics::divergences && normal_[set_at(index)].diverges;
  }

  void visit(Value state, std::uint32_t set, std::size_t parent, Value label) {
    const explore::StateWord pair = (explore::StateWord{state} << 32) | set;
    if (pairs_.insert(&pair).second) origins_.emplace_back(parent, label);
    quota_.check(pairs_.size());
  }

  std::optional<checker::Counterexample> take_visible_steps(std::size_t index) {
    control_.check();
    for (const Step& step : processes_.steps(state_at(index))) {
      if (step.label == Step::kHidden) break;
      std::uint32_t set = 0;
      if (is_normalised()) {
        const auto& after = normal_[set_at(index)].after;
        if (!after.contains(step.label)) return counterexample(Fault::trace, index, {}, step);
        set = after.at(step.label);
      }
      if (step.label != Step::kEnd) visit(step.to, set, index, step.label);
    }
    return std::nullopt;
  }

  std::optional<checker::Counterexample> fault_at(std::size_t index) {
    const Value state = state_at(index);
    if (semantics_ == Semantics::divergences && divergence_(state)) return counterexample(Fault::divergence, index);
    if (semantics_ == Semantics::traces || kind_ == Kind::divergence_free) return std::nullopt;
    if (kind_ == Kind::deadlock_free) {
      const std::span<const Step> steps = processes_.steps(state);
      const bool is_dead = steps.empty() || (steps.size() == 1 && steps.front() == Step{Step::kTime, state});
      return is_dead ? std::optional(counterexample(Fault::deadlock, index)) : std::nullopt;
    }
    const std::optional<Values> offers = offers_of(processes_, state);
    if (!offers) return std::nullopt;
    const NormalForm::Set& set = normal_[set_at(index)];
    if (kind_ == Kind::deterministic) {
      for (const auto& [label, next] : set.after) {
        if (!std::ranges::binary_search(*offers, label)) return counterexample(Fault::nondeterminism, index, {label});
      }
    } else if (std::ranges::none_of(set.offers,
                                    [&](const Values& known) { return std::ranges::includes(*offers, known); })) {
      return counterexample(Fault::refusal, index, *offers);
    }
    return std::nullopt;
  }

  checker::Counterexample counterexample(Fault fault, std::size_t index, Values named = {},
                                         std::optional<Step> last = {}) {
    std::vector<Step> run;
    if (last) run.push_back(*last);
    for (; index > 0; index = origins_[index].first) {
      const auto [parent, label] = origins_[index];
      // Only the label is kept for each pair, and not which event a hidden step is.
      run.push_back(*std::ranges::lower_bound(processes_.steps(state_at(parent)), Step{label, state_at(index)}));
    }
    std::ranges::reverse(run);
    return {fault, std::move(run), std::move(named)};
  }

  Processes& processes_;
  Kind kind_;
  Semantics semantics_;
  Control& control_;
  Divergence divergence_;
  NormalForm normal_;
  Quota quota_;
  explore::StateSet pairs_{1};
  std::vector<std::pair<std::uint32_t, Value>> origins_;
};

}  // namespace

std::optional<checker::Counterexample> find_counterexample(Processes& processes, Assertion::Kind kind,
                                                           Semantics semantics, Value state, Value specification,
                                                           Control& control) {
  return TraceSearch(processes, kind, semantics, control).run(state, specification);
}

evidence::CspCounterexample evidence_of(const Processes& processes, const checker::Counterexample& found) {
  Values labels;
  for (const Step& step : found.run) {
    if (step.label != Step::kHidden) labels.push_back(step.label);
  }
  return {found.kind, processes.trace_of(labels), processes.trace_of(found.labels).labels};
}

bool can_end(Processes& processes, Value state) {
  std::unordered_set<Value> seen{state};
  for (Values todo{state}; !todo.empty();) {
    const std::span<const Step> steps = processes.steps(todo.back());
    todo.pop_back();
    for (const Step& step : steps) {
      if (step.label == Step::kEnd) return true;
      if (seen.insert(step.to).second) todo.push_back(step.to);
    }
  }
  return false;
}

}  // namespace taut::csp
