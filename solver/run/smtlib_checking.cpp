// An SMT-LIB file as a problem like any other: one verdict, with a model or a conflict as its evidence.
#include "run/extremes.h"
#include "run/smtlib.h"
#include "run/smtlib_cores.h"
#include "run/smtlib_questions.h"
#include "smt/decision.h"
#include "write/scripts.h"

namespace taut::run {
namespace {

evidence::ScriptAnswer refutation(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                                  CoreEffort effort, Control& control) {
  evidence::Core core;
  core.is_irreducible =
      search::keep_core(asked, core_among(stack, {}, read::smtlib::truths_in(asked), effort, control));
  for (const read::smtlib::Assertion& assertion : asked) core.assertions.push_back(assertion.position);
  return evidence::ScriptAnswer::with(Verdict::fails, std::move(core));
}

evidence::ScriptAnswer answer_to(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                                 Work budget, proof::Text* proof, Control& control) {
  const std::uint64_t before = control.statistics().conflicts;
  const auto model =
      smt::decide(stack.vocabulary().terms, read::smtlib::truths_in(asked), stack.domain(), proof, control);
  return model ? evidence::ScriptAnswer::with(Verdict::holds, show_model(stack.vocabulary(), *model))
               : refutation(stack, std::move(asked), {control.statistics().conflicts - before, budget}, control);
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
  const CoreEffort effort{job.control.statistics().conflicts, job.request.timing.conflict_budget};
  report.answer = write::describe_each(refutation(stack, std::move(asked), effort, job.control),
                                       [](const evidence::OfScript& own) { return write::describe(own); });
}

}  // namespace

evidence::ScriptAnswer check_smtlib(std::string_view text, const explain::Options& options, Control& control) {
  evidence::ScriptAnswer all;
  const Question ask = [&](const auto& stack, auto asked, Position /*position*/) {
    add_answer(all,
               [&] { return answer_to(stack, std::move(asked), options.conflict_budget, options.proof, control); });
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
  require_one_question(job.text, "`taut smt` optimises at each `check-sat`", job.control);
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
