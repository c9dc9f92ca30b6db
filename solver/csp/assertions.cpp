#include "csp/assertions.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "csp/cctl.h"
#include "csp/refinement.h"

namespace taut::csp {
namespace {

// An assertion with values for its `forall`.
struct Instance {
  std::size_t assertion;
  std::string label;  // such as "i = 2"
  std::size_t index;  // among those of its assertion
  std::vector<std::size_t> lemmas{};
  std::size_t level = 0;
  evidence::OldAnswer answer{};
};

// The subjects of each instance, in the order of the `forall`.
std::vector<Values> subjects_of(Evaluator& evaluator, const Assertion& assertion,
                                std::vector<std::string>* labels = nullptr) {
  const std::vector<ExprId>& parts = evaluator.script[assertion.instances].parts;
  std::vector<Values> all;
  Bindings bindings;
  evaluator.for_each_way(std::span(parts).first(parts.size() - 1), bindings, [&] {
    limit("csp-instances").check(all.size() + 1, assertion.position);
    Values& subjects = all.emplace_back();
    for (const ExprId part : evaluator.script[parts.back()].parts) {
      const bool is_process = subjects.empty() || assertion.kind == Assertion::Kind::refinement;
      subjects.push_back(is_process ? evaluator.process(part, bindings) : evaluator.evaluate(part, bindings));
    }
    std::vector<std::string> settings;
    for (const auto& [variable, value] : bindings)
      settings.push_back(fmt::format("{} = {}", evaluator.script.variables[variable], evaluator.store.text(value)));
    if (labels != nullptr) labels->push_back(fmt::to_string(fmt::join(settings, ", ")));
  });
  return all;
}

class Prover {
 public:
  Prover(const Script& script, Control& control)
      : script_(script), control_(control), answers_(script.assertions.size()) {}

  std::vector<evidence::OldAnswer> run(bool deduces) && {
    plan(deduces);
    std::map<std::size_t, std::vector<Instance*>> levels;
    for (Instance& instance : instances_) levels[instance.level].push_back(&instance);
    for (const auto& [level, own] : levels) decide_all(own);
    for (Instance& instance : instances_) {
      evidence::OldAnswer& answer = answers_[instance.assertion];
      for (evidence::Evidence& evidence : instance.answer.evidence)
        evidence.message.insert(0, instance.label.empty() ? "" : "for " + instance.label + ": ");
      answer.merge(std::move(instance.answer));
    }
    for (evidence::OldAnswer& answer : answers_) {
      if (answer.verdict != Verdict::unknown) answer.reason.reset();
    }
    return std::move(answers_);
  }

 private:
  [[nodiscard]] const Assertion& assertion_of(const Instance& instance) const {
    return script_.assertions[instance.assertion];
  }

  // With time, hidden steps are urgent, so hiding keeps no refinement, and parallel composition keeps only traces.
  [[nodiscard]] std::size_t components_of(const Node& node) const {
    if (node.kind == Type::parallel) return 2;
    return node.kind == Type::rename || (node.kind == Type::hide && !script_.is_timed) ? 1 : 0;
  }
  [[nodiscard]] bool can_deduce(const Assertion& assertion) const {
    if (script_.is_timed)
      return assertion.kind == Assertion::Kind::refinement && assertion.semantics == Semantics::traces;
    return assertion.kind != Assertion::Kind::formula &&
           (assertion.kind != Assertion::Kind::deterministic || assertion.semantics == Semantics::divergences);
  }
  // With time, the end of a component is urgent too. Beyond a divergence, FD says nothing about traces and failures.
  bool may_stand_in(Processes& processes, Value specification, Semantics proved, Semantics wanted) const {
    const Value state = processes.start(specification);
    if (script_.is_timed && can_end(processes, state)) return false;
    return proved != Semantics::divergences || proved == wanted ||
           !find_counterexample(processes, Assertion::Kind::divergence_free, proved, state, state, control_);
  }

  void plan(bool deduces) {
    Evaluator evaluator(script_, control_);
    Values processes;
    std::multimap<Value, std::size_t> lemmas;
    for (std::size_t number = 0; const Assertion& assertion : script_.assertions) {
      try {
        std::vector<std::string> labels;
        for (std::size_t index = 0; const Values& subjects : subjects_of(evaluator, assertion, &labels)) {
          if (assertion.kind == Assertion::Kind::refinement && !assertion.is_negated)
            lemmas.emplace(subjects.front(), instances_.size());
          processes.push_back(subjects.front());
          instances_.push_back({number, labels[index], index});
          ++index;
        }
        if (labels.empty())
          answers_[number].evidence.push_back({.kind = "remark", .message = "`forall` has no instance to check"});
      } catch (const Undecided& undecided) {
        answers_[number] = evidence::OldAnswer::unknown(undecided.reason);
      }
      ++number;
    }
    // A component is made before what it is part of, so this is an order in which lemmas come first.
    std::vector<std::size_t> order(instances_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return processes[index]; });
    for (const std::size_t index : deduces ? order : std::vector<std::size_t>()) {
      if (can_deduce(assertion_of(instances_[index])))
        find_lemmas(evaluator.store, processes[index], lemmas, instances_[index]);
    }
  }

  void find_lemmas(const Store& store, Value process, const std::multimap<Value, std::size_t>& lemmas, Instance& goal) {
    std::set<Value> seen;
    for (Values todo{process}; !todo.empty();) {
      const Node node = store[todo.back()];
      todo.pop_back();
      for (const Value part : node.items.first(components_of(node))) {
        if (!seen.insert(part).second) continue;
        todo.push_back(part);
        for (auto [lemma, end] = lemmas.equal_range(part); lemma != end; ++lemma) {
          if (assertion_of(instances_[lemma->second]).semantics < assertion_of(goal).semantics) continue;
          goal.lemmas.push_back(lemma->second);
          goal.level = std::max(goal.level, instances_[lemma->second].level + 1);
        }
      }
    }
  }

  // Of several faults in the script the first is reported, whichever thread meets its own sooner.
  void decide_all(std::span<Instance* const> tasks) {
    std::vector<std::exception_ptr> faults(tasks.size());
    std::atomic<std::size_t> faulty = SIZE_MAX;
    control_.workers().for_each(tasks.size(), [&](std::size_t index) {
      try {
        if (index < faulty) tasks[index]->answer = decide(*tasks[index]);
      } catch (const InputError&) {
        faults[index] = std::current_exception();
        faulty = index;
      }
    });
    for (const std::exception_ptr& fault : faults) {
      if (fault) std::rethrow_exception(fault);
    }
  }

  evidence::OldAnswer decide(Instance instance) {
    const Assertion& assertion = assertion_of(instance);
    std::vector<std::int64_t> caps(script_.is_timed || assertion.kind == Assertion::Kind::formula ? script_.ages : 0);
    for (;;) {
      try {
        Processes processes(script_, caps, control_);
        evidence::OldAnswer answer = decide_in(processes, instance);
        if (assertion.is_negated) answer.verdict = answer.verdict == Verdict::holds ? Verdict::fails : Verdict::holds;
        if (assertion.is_negated && answer.verdict == Verdict::fails)
          answer.evidence.push_back({.kind = "remark", .message = "what it denies holds"});
        return answer;
      } catch (const CapTooLow& low) {
        caps[low.age] = low.cap;
      } catch (const Stopped& stopped) {
        return evidence::OldAnswer::unknown(stopped.reason);
      } catch (const Undecided& undecided) {
        // A specification may have endless states where its component has not.
        if (std::exchange(instance.lemmas, {}).empty()) return evidence::OldAnswer::unknown(undecided.reason);
      }
    }
  }

  Value replaced(Store& store, Value process, std::map<Value, std::pair<Value, std::uint32_t>>& stand_ins,
                 std::set<std::uint32_t>& lines) const {
    const Node node = store[process];
    Values items(node.items.begin(), node.items.end());
    for (Value& part : std::span(items).first(components_of(node))) {
      if (!stand_ins.contains(part)) stand_ins[part] = {replaced(store, part, stand_ins, lines), 0};
      if (stand_ins[part].second != 0) lines.insert(stand_ins[part].second);
      part = stand_ins[part].first;
    }
    return store.make(node.kind, items, node.number);
  }

  // The process with a specification for each component that has a proved one, and the lines of those.
  std::pair<Value, std::set<std::uint32_t>> abstracted(Processes& processes, const Instance& instance,
                                                       Value process) const {
    std::map<std::size_t, std::vector<Values>> subjects;
    std::map<Value, std::pair<Value, std::uint32_t>> stand_ins;
    for (const std::size_t index : instance.lemmas) {
      const Instance& lemma = instances_[index];
      if (lemma.answer.verdict != Verdict::holds) continue;
      if (!subjects.contains(lemma.assertion))
        subjects[lemma.assertion] = subjects_of(processes.evaluator, assertion_of(lemma));
      const Values& own = subjects[lemma.assertion][lemma.index];
      if (may_stand_in(processes, own[1], assertion_of(lemma).semantics, assertion_of(instance).semantics))
        stand_ins.try_emplace(own[0], own[1], assertion_of(lemma).position.line);
    }
    std::set<std::uint32_t> lines;
    return {replaced(processes.store, process, stand_ins, lines), lines};
  }

  evidence::OldAnswer decide_in(Processes& processes, const Instance& instance) {
    const Assertion& assertion = assertion_of(instance);
    const Values subjects = subjects_of(processes.evaluator, assertion)[instance.index];
    const auto refute = [&](Value process) {
      return assertion.kind == Assertion::Kind::formula
                 ? find_violation(processes, assertion, subjects, control_)
                 : find_counterexample(processes, assertion.kind, assertion.semantics, processes.start(process),
                                       processes.start(subjects.back()), control_);
    };
    const auto how = [](std::string message) {
      return evidence::Evidence{.kind = "method", .message = std::move(message)};
    };
    const auto [smaller, lines] = abstracted(processes, instance, subjects.front());
    const std::string parts =
        fmt::format("the specifications on line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    if (!lines.empty() && assertion.kind == Assertion::Kind::refinement && smaller == subjects.back())
      return evidence::OldAnswer::with(
          Verdict::holds, how("deduced, without a search: the composition of " + parts + " is the specification"));
    if (!lines.empty() && !refute(smaller))
      return evidence::OldAnswer::with(Verdict::holds, how("deduced from a search of the composition with " + parts));
    evidence::OldAnswer answer;
    if (std::optional<evidence::Evidence> fault = refute(subjects.front()))
      answer = evidence::OldAnswer::with(Verdict::fails, std::move(*fault));
    if (!lines.empty()) {
      answer.evidence.push_back(how("checked on the whole, as it does not follow from " + parts));
    } else if (const Type kind = processes.store[subjects.front()].kind;
               instance.label.empty() && (kind == Type::parallel || kind == Type::hide)) {
      answer.evidence.push_back(how("checked on the whole"));
    }
    return answer;
  }

  const Script& script_;
  Control& control_;
  std::vector<evidence::OldAnswer> answers_;
  std::vector<Instance> instances_;
};

}  // namespace

std::vector<evidence::OldAnswer> check_assertions(const Script& script, bool deduces, Control& control) {
  return Prover(script, control).run(deduces);
}

}  // namespace taut::csp
