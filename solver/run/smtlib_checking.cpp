// An SMT-LIB file as a problem like any other: one verdict, with a model or a conflict as its evidence.
#include <fmt/format.h>

#include <sstream>

#include "base/shrinking.h"
#include "read/smtlib/assertions.h"
#include "run/extremes.h"
#include "run/smtlib.h"
#include "smt/decision.h"
#include "text/scanner.h"
#include "write/scripts.h"

namespace taut::run {
namespace {

evidence::Valuation show_model(const read::smtlib::Vocabulary& vocabulary, const smt::Valuation& model) {
  evidence::Valuation shown;
  for (const read::smtlib::Definition& known : vocabulary.definitions()) {
    if (!known.is_declared) continue;
    auto& value = shown.constants.emplace_back(evidence::Valuation::Constant{known.name, known.position, false}).value;
    if (read::smtlib::is_boolean(known.value)) {
      value =
          static_cast<bool>(vocabulary.terms.evaluate(std::array{read::smtlib::as_truth(known.value)}, model).front());
    } else {
      value = read::smtlib::as_number(known.value)->evaluate(vocabulary.terms, model);
    }
  }
  return shown;
}

evidence::ScriptAnswer refutation(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                                  Work budget, Control& control) {
  const smt::Terms& terms = stack.vocabulary().terms;
  Meter meter(explain::budget_for_conflict(asked.size(), control.statistics().conflicts, budget));
  evidence::Core core;
  core.is_irreducible = shrink(asked, [&](const std::vector<read::smtlib::Assertion>& rest) -> std::optional<bool> {
    try {
      const std::optional<bool> possible =
          smt::decide_within(terms, read::smtlib::truths_in(rest), stack.domain(), meter, control);
      return possible ? std::optional(!*possible) : std::nullopt;
    } catch (const Undecided&) {
      return std::nullopt;
    }
  });
  for (const read::smtlib::Assertion& assertion : asked) core.assertions.push_back(assertion.position);
  return evidence::ScriptAnswer::with(Verdict::fails, std::move(core));
}

evidence::ScriptAnswer answer_to(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                                 Work budget, Control& control) {
  const auto model = smt::decide(stack.vocabulary().terms, read::smtlib::truths_in(asked), stack.domain(), control);
  return model ? evidence::ScriptAnswer::with(Verdict::holds, show_model(stack.vocabulary(), *model))
               : refutation(stack, std::move(asked), budget, control);
}

// One question that stays open hides nothing that the others refute, whether they come before it or after.
void add_answer(evidence::ScriptAnswer& all, const std::function<evidence::ScriptAnswer()>& ask) {
  try {
    all.merge(ask());
  } catch (const Undecided& undecided) {
    all.merge(evidence::ScriptAnswer::unknown(undecided.reason));
  } catch (const std::bad_alloc&) {
    all.merge(evidence::ScriptAnswer::unknown({Doubt::no_memory}));
  }
}

using Question = std::function<void(read::smtlib::AssertionStack&, std::vector<read::smtlib::Assertion>, Position)>;

// Asks each `check-sat`, or about the assertions at the end if there is none.
void for_each_question(std::string_view text, const Question& ask, const Control& control) {
  text::require_text(text);
  std::stringbuf input{std::string(text), std::ios::in};
  read::smtlib::ScriptReader reader(input);
  read::smtlib::AssertionStack stack;
  bool has_asked = false;
  while (const auto expression = reader.next()) {
    control.check();
    const read::smtlib::Expression::Item& command = expression->root();
    const std::string_view name = read::smtlib::name_of(command);
    if (name == "exit") break;
    if (stack.execute(expression) || name.starts_with("set-") || name.starts_with("get-") || name == "echo") continue;
    auto asked = stack.question(command);
    if (!asked) throw InputError(command.position, fmt::format("`{}` is no command of difference logic", name));
    has_asked = true;
    ask(stack, std::move(*asked), command.position);
  }
  if (has_asked) return;
  if (stack.assertions().empty()) throw InputError({1, 1}, "the file has no assertion and no `check-sat`");
  ask(stack, stack.assertions(), {});
}

read::smtlib::Objective objective_of(const Job& job, const read::smtlib::AssertionStack& stack) {
  const bool is_maximum = job.request.action == "maximize";
  if (job.request.difference.empty()) {
    if (stack.objectives().size() != 1)
      throw InputError({}, "name the difference, as in --of 'end - start', or give the script exactly one objective");
    return {{stack.objectives().front().goal.term, is_maximum}, stack.objectives().front().text};
  }
  const auto find = [&](std::string_view name) {
    const read::smtlib::Definition* known = stack.vocabulary().find(name);
    return known != nullptr && known->is_declared ? std::get_if<read::smtlib::Difference>(&known->value) : nullptr;
  };
  const auto [to, from] = names_in_difference(job.request.difference, find);
  const Pair pair{from.empty() ? smt::kOrigin : PointId(find(from)->plus), PointId(find(to)->plus)};
  return {{{pair, Rational(1)}, is_maximum}, from.empty() ? to : to + " - " + from};
}

void optimise_question(const Job& job, read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                       write::Report& report) {
  const read::smtlib::Objective objective = objective_of(job, stack);
  ExtremeReport shown(job, report, objective.text);
  smt::Optimum best;
  const auto improved = [&] {
    shown.improve(best.extremes.front(),
                  write::describe(evidence::OfScript(show_model(stack.vocabulary(), *best.model))));
  };
  const std::optional<Reason> doubt = attempt([&] {
    smt::optimise(stack.vocabulary().terms, read::smtlib::truths_in(asked), stack.domain(), std::array{objective.goal},
                  best, improved, job.control);
  });
  if (doubt || best.model) return shown.finish(best.extremes.at(0), doubt);
  report.answer =
      write::describe_each(refutation(stack, std::move(asked), job.request.timing.conflict_budget, job.control),
                           [](const evidence::OfScript& own) { return write::describe(own); });
}

}  // namespace

evidence::ScriptAnswer check_smtlib(std::string_view text, const explain::Options& options, Control& control) {
  evidence::ScriptAnswer all;
  const Question ask = [&](const auto& stack, auto asked, Position /*position*/) {
    add_answer(all, [&] { return answer_to(stack, std::move(asked), options.conflict_budget, control); });
  };
  // A limit may also be reached between two questions.
  add_answer(all, [&] {
    for_each_question(text, ask, control);
    return evidence::ScriptAnswer();
  });
  // The models of some questions are no evidence for an answer to all.
  if (all.verdict == Verdict::unknown) all.evidence.clear();
  return all;
}

void optimise_smtlib(const Job& job, write::Report& report) {
  // The search may take long, so the whole script is read before it.
  const Question count = [asked = 0](const auto& /*stack*/, const auto& /*assertions*/, Position position) mutable {
    if (++asked > 1) throw InputError(position, "this is a second question; `taut smt` optimises at each `check-sat`");
  };
  for_each_question(job.text, count, job.control);
  const Question ask = [&](auto& stack, auto asked, Position /*position*/) {
    optimise_question(job, stack, std::move(asked), report);
  };
  try {
    for_each_question(job.text, ask, job.control);
  } catch (const Stopped&) {
    // After the question, the report already tells of the limit.
    if (!report.more_json) throw;
  }
}

}  // namespace taut::run
