#include "csp/assertions.h"

#include <numeric>
#include <set>

#include "base/assert.h"
#include "csp/cctl.h"
#include "csp/components.h"
#include "csp/conjunction.h"
#include "csp/lifting.h"
#include "csp/refinement.h"
#include "csp/subjects.h"

namespace taut::csp {
namespace {

using Answer = evidence::ProcessesAnswer;

bool is_rejected(const Answer& answer) { return answer.reason && answer.reason->doubt == Doubt::rejected; }
// A second try must not bury that the first was wrong.
bool is_worth_another_try(const Answer& answer) { return answer.verdict == Verdict::unknown && !is_rejected(answer); }
Answer refused_for(const InputError& error) {
  return Answer::with(Verdict::refused, evidence::CspFault{{error.position, error.what()}});
}

// An assertion with values for its `forall`.
struct Instance {
  std::size_t assertion;
  evidence::CspInstance values;
  std::size_t index;  // among those of its assertion
  std::vector<std::size_t> lemmas{};
  std::size_t level = 0;
  Answer answer{};
};

class Prover {
 public:
  Prover(const Script& script, Options options, Control& control)
      : script_(script), options_(options), control_(control), answers_(script.assertions.size()) {}

  std::vector<Answer> run() && {
    plan(options_.method == Method::deduction);
    std::map<std::size_t, std::vector<Instance*>> levels;
    for (Instance& instance : instances_) levels[instance.level].push_back(&instance);
    for (const Work budget : budgets_in_turn(control_.budget())) {
      for (auto& [level, open] : levels) {
        control_.workers().for_each(open.size(), [&, &tasks = open](std::size_t index) {
          tasks[index]->answer = decide(*tasks[index], budget);
        });
        std::erase_if(open, [](const Instance* instance) { return !is_worth_another_try(instance->answer); });
      }
    }
    for (Instance& instance : instances_) {
      for (evidence::ProcessesEvidence& found : instance.answer.evidence)
        std::visit([&](auto& own) { own.instance = instance.values; }, found);
      // The failure of another instance must not bury a rejection, and the first fault says all.
      Answer& all = answers_[instance.assertion];
      if (is_rejected(all) || all.verdict == Verdict::refused) continue;
      if (instance.index == 0 || is_rejected(instance.answer) || instance.answer.verdict == Verdict::refused) {
        all = std::move(instance.answer);
      } else {
        all.merge(std::move(instance.answer));
      }
    }
    return std::move(answers_);
  }

 private:
  [[nodiscard]] const Assertion& assertion_of(const Instance& instance) const {
    return script_.assertions[instance.assertion];
  }

  [[nodiscard]] bool is_formula(const Instance& instance) const {
    return assertion_of(instance).kind == Assertion::Kind::formula;
  }

  // With time, hidden steps are urgent, so hiding keeps no refinement, and parallel composition keeps only traces.
  [[nodiscard]] std::size_t components_of(const Node& node, const Instance& goal) const {
    if (node.kind == Type::parallel) return 2;
    if (is_formula(goal)) return node.kind == Type::hide ? 1 : 0;
    return node.kind == Type::rename || node.kind == Type::compressed || (node.kind == Type::hide && !script_.is_timed)
               ? 1
               : 0;
  }
  [[nodiscard]] bool can_deduce(const Assertion& assertion) const {
    if (assertion.kind == Assertion::Kind::formula) return true;
    if (script_.is_timed)
      return assertion.kind == Assertion::Kind::refinement && assertion.semantics == Semantics::traces;
    return assertion.kind != Assertion::Kind::deterministic || assertion.semantics == Semantics::divergences;
  }
  // With time, the end of a component is urgent too. Beyond a divergence, FD says nothing about traces and failures.
  bool may_stand_in(Processes& processes, Value specification, Semantics proved, Semantics wanted) const {
    const Value state = processes.start(specification);
    if (script_.is_timed && can_end(processes, state)) return false;
    return proved != Semantics::divergences || proved == wanted ||
           !find_counterexample(processes, Assertion::Kind::divergence_free, proved, state, state);
  }

  void plan(bool deduces) {
    Evaluator evaluator(script_, control_.budget(), control_);
    Values processes;
    std::multimap<Value, std::size_t> lemmas;
    for (std::size_t number = 0; const Assertion& assertion : script_.assertions) {
      try {
        std::vector<evidence::CspInstance> values;
        for (std::size_t index = 0; const Values& subjects : subjects_of(evaluator, assertion, &values)) {
          if ((assertion.kind == Assertion::Kind::refinement || assertion.kind == Assertion::Kind::formula) &&
              !assertion.is_negated)
            lemmas.emplace(subjects.front(), instances_.size());
          processes.push_back(subjects.front());
          instances_.push_back({number, values[index], index});
          ++index;
        }
        if (values.empty())
          answers_[number].evidence.emplace_back(evidence::CspRemark{evidence::CspRemark::Kind::no_instance});
      } catch (const Undecided& undecided) {
        answers_[number] = Answer::unknown(undecided.reason);
      } catch (const InputError& error) {
        answers_[number] = refused_for(error);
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
      for (const Value part : node.items.first(components_of(node, goal))) {
        if (!seen.insert(part).second) continue;
        todo.push_back(part);
        for (auto [lemma, end] = lemmas.equal_range(part); lemma != end; ++lemma) {
          if (is_formula(instances_[lemma->second]) != is_formula(goal)) continue;
          if (assertion_of(instances_[lemma->second]).semantics < assertion_of(goal).semantics) continue;
          goal.lemmas.push_back(lemma->second);
          goal.level = std::max(goal.level, instances_[lemma->second].level + 1);
        }
      }
    }
  }

  // A specification may have endless states where its component has not, so the whole gets its turn too.
  Answer decide(Instance instance, Work budget) {
    Setting setting{std::vector<std::int64_t>(script_.is_timed || is_formula(instance) ? script_.ages : 0), budget,
                    options_};
    Answer answer = decide_within(setting, instance);
    if (!is_worth_another_try(answer) || is_formula(instance) || std::exchange(instance.lemmas, {}).empty())
      return answer;
    return decide_within(setting, instance);
  }

  Answer decide_within(Setting& setting, const Instance& instance) {
    try {
      Answer answer = with_processes(script_, setting, control_,
                                     [&](Processes& processes) { return decide_in(processes, instance); });
      if (!assertion_of(instance).is_negated) return answer;
      answer.verdict = answer.verdict == Verdict::holds ? Verdict::fails : Verdict::holds;
      if (answer.verdict == Verdict::fails)
        answer.evidence.emplace_back(evidence::CspRemark{evidence::CspRemark::Kind::denied_assertion_holds});
      return answer;
    } catch (const Undecided& undecided) {
      return Answer::unknown(undecided.reason);
    } catch (const InputError& error) {
      return refused_for(error);
    }
  }

  // Calls `use` with each lemma that holds, and its subjects.
  void for_each_proved(Processes& processes, const Instance& goal,
                       const std::function<void(const Instance&, const Values&)>& use) const {
    std::map<std::size_t, std::vector<Values>> subjects;
    for (const std::size_t index : goal.lemmas) {
      const Instance& lemma = instances_[index];
      TAUT_ASSERT(lemma.level < goal.level);
      if (lemma.answer.verdict != Verdict::holds) continue;
      if (!subjects.contains(lemma.assertion))
        subjects[lemma.assertion] = subjects_of(processes.evaluator, assertion_of(lemma));
      use(lemma, subjects[lemma.assertion][lemma.index]);
    }
  }

  std::optional<evidence::CspConjunction> from_formulas(Processes& processes, const Instance& goal,
                                                        const Values& subjects) const {
    std::vector<const Instance*> lemmas;
    std::vector<ProvedFormula> proved;
    for_each_proved(processes, goal, [&](const Instance& lemma, const Values& own) {
      lemmas.push_back(&lemma);
      proved.push_back({own.front(), conjuncts_of(processes.store, assertion_of(lemma), own)});
    });
    const std::vector<Values> conjuncts = conjuncts_of(processes.store, assertion_of(goal), subjects);
    const std::optional<Shares> shares = deduce_formula(processes, subjects.front(), conjuncts, proved);
    if (!shares) return std::nullopt;
    evidence::CspConjunction found{conjuncts.size()};
    for (const auto& [index, served] : *shares)
      found.shares.push_back({lemmas[index]->assertion, lemmas[index]->values, {served.begin(), served.end()}});
    std::ranges::stable_sort(found.shares, {},
                             [](const evidence::CspConjunction::Share& share) { return share.conjuncts; });
    return found;
  }

  Value replaced(Store& store, const Instance& goal, Value process,
                 std::map<Value, std::pair<Value, std::uint32_t>>& stand_ins, std::set<std::uint32_t>& lines) const {
    const Node node = store[process];
    Values items(node.items.begin(), node.items.end());
    for (Value& part : std::span(items).first(components_of(node, goal))) {
      if (!stand_ins.contains(part)) stand_ins[part] = {replaced(store, goal, part, stand_ins, lines), 0};
      if (stand_ins[part].second != 0) lines.insert(stand_ins[part].second);
      part = stand_ins[part].first;
    }
    return store.make(node.kind, items, node.number);
  }

  // The process with a specification for each component that has a proved one, and the lines of those.
  std::pair<Value, std::set<std::uint32_t>> abstracted(Processes& processes, const Instance& instance,
                                                       Value process) const {
    std::map<Value, std::pair<Value, std::uint32_t>> stand_ins;
    for_each_proved(processes, instance, [&](const Instance& lemma, const Values& own) {
      if (!is_formula(lemma) &&
          may_stand_in(processes, own[1], assertion_of(lemma).semantics, assertion_of(instance).semantics))
        stand_ins.try_emplace(own[0], own[1], assertion_of(lemma).position.line);
    });
    std::set<std::uint32_t> lines;
    return {replaced(processes.store, instance, process, stand_ins, lines), lines};
  }

  static std::optional<checker::Counterexample> refute(Processes& processes, const Assertion& assertion, Value process,
                                                       Value specification) {
    return find_counterexample(processes, assertion.kind, assertion.semantics, processes.start(process),
                               processes.start(specification));
  }

  Answer decide_whole(Processes& processes, const Assertion& assertion, const Values& subjects) {
    const Value process = subjects.front();
    const auto failure = [&](auto found, std::span<const Step> run) {
      if (options_.has_scenarios) found.scenario = scenario_of(processes, processes.start(process), run);
      return Answer::with(Verdict::fails, std::move(found));
    };
    Answer answer;
    if (assertion.kind == Assertion::Kind::formula) {
      if (const auto violation = find_violation(processes, assertion, subjects)) {
        checker::Rules rules(processes.evaluator, processes.caps(), control_);
        answer = failure(evidence_of(processes, *violation), violation->run);
        answer.is_verified = checker::confirm_violation(rules, process, *violation);
      }
    } else if (const auto found = refute(processes, assertion, process, subjects.back())) {
      // Without its compressions, a process may have far more states than the search has seen.
      checker::Rules rules(processes.evaluator, processes.caps(), control_,
                           processes.has_compressed() ? processes.budget / cost::kReplayedTerm : SIZE_MAX);
      const auto written = without_compressions(processes, rules, process, *found);
      answer = failure(evidence_of(processes, written.value_or(*found)), found->run);
      answer.is_verified =
          written && checker::confirm_counterexample(rules, assertion, process, subjects.back(), *written);
    }
    return answer;
  }

  Answer decide_in(Processes& processes, const Instance& instance) {
    const Assertion& assertion = assertion_of(instance);
    const Values subjects = subjects_of(processes.evaluator, assertion)[instance.index];
    if (assertion.kind == Assertion::Kind::truth) {
      const bool is_true = processes.evaluator.require(Type::boolean, subjects.front(), assertion.position).number != 0;
      return is_true ? Answer()
                     : Answer::with(Verdict::fails, evidence::CspRemark{evidence::CspRemark::Kind::is_false});
    }
    if (is_formula(instance) && !instance.lemmas.empty()) {
      if (auto found = from_formulas(processes, instance, subjects))
        return Answer::with(Verdict::holds, std::move(*found));
    }
    using How = evidence::CspMethod::Kind;
    const auto [smaller, used] = abstracted(processes, instance, subjects.front());
    const std::vector<std::uint32_t> lines(used.begin(), used.end());
    if (!lines.empty() && assertion.kind == Assertion::Kind::refinement && smaller == subjects.back())
      return Answer::with(Verdict::holds, evidence::CspMethod{How::identity, lines});
    if (!lines.empty() && !refute(processes, assertion, smaller, subjects.back()))
      return Answer::with(Verdict::holds, evidence::CspMethod{How::search, lines});
    Answer answer = decide_whole(processes, assertion, subjects);
    Node node = processes.store[subjects.front()];
    while (node.kind == Type::compressed) node = processes.store[node.items[0]];
    if (!lines.empty() || (instance.values.empty() && (node.kind == Type::parallel || node.kind == Type::hide)))
      answer.evidence.emplace_back(evidence::CspMethod{How::whole, lines});
    return answer;
  }

  const Script& script_;
  Options options_;
  Control& control_;
  std::vector<Answer> answers_;
  std::vector<Instance> instances_;
};

}  // namespace

std::vector<Answer> check_assertions(const Script& script, Options options, Control& control) {
  return Prover(script, options, control).run();
}

std::optional<InputError> first_fault(std::span<const Answer> answers) {
  const auto refused = std::ranges::find(answers, Verdict::refused, &Answer::verdict);
  if (refused == answers.end()) return std::nullopt;
  const Remark& error = std::get<evidence::CspFault>(refused->evidence.front()).error;
  return InputError(error.position, error.text);
}

}  // namespace taut::csp
