// An SMT-LIB file as a problem like any other: one verdict, with a model or a conflict as its evidence.
#include <fmt/format.h>

#include <sstream>

#include "base/shrinking.h"
#include "read/smtlib/assertions.h"
#include "run/smtlib.h"
#include "smt/decision.h"
#include "text/scanner.h"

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
      const smt::Rational number = read::smtlib::as_number(known.value).evaluate(vocabulary.terms, model);
      value = evidence::Valuation::Fraction{static_cast<Int128>(number.numerator()),
                                            static_cast<Int128>(number.denominator())};
    }
  }
  return shown;
}

evidence::ScriptAnswer answer_to(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                                 Work budget, Control& control) {
  const smt::Terms& terms = stack.vocabulary().terms;
  if (const auto model = smt::decide(terms, read::smtlib::truths_in(asked), stack.domain(), control))
    return evidence::ScriptAnswer::with(Verdict::holds, show_model(stack.vocabulary(), *model));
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

// Adds the answer to each `check-sat`. Returns that to the assertions at the end if there is none.
evidence::ScriptAnswer check_commands(std::string_view text, Work budget, evidence::ScriptAnswer& all,
                                      Control& control) {
  std::stringbuf input{std::string(text), std::ios::in};
  read::smtlib::ScriptReader reader(input);
  read::smtlib::AssertionStack stack;
  bool has_asked = false;
  while (const auto expression = reader.next()) {
    control.check();
    const read::smtlib::Expression::Item& command = expression->root();
    const std::string& name = read::smtlib::name_of(command);
    if (name == "exit") break;
    if (stack.execute(expression) || name.starts_with("set-") || name.starts_with("get-") || name == "echo") continue;
    auto asked = stack.question(command);
    if (!asked) throw InputError(command.position, fmt::format("`{}` is no command of difference logic", name));
    has_asked = true;
    add_answer(all, [&] { return answer_to(stack, std::move(*asked), budget, control); });
  }
  if (has_asked) return {};
  if (stack.assertions().empty()) throw InputError({1, 1}, "the file has no assertion and no `check-sat`");
  return answer_to(stack, stack.assertions(), budget, control);
}

}  // namespace

evidence::ScriptAnswer check_smtlib(std::string_view text, const explain::Options& options, Control& control) {
  text::require_text(text);
  evidence::ScriptAnswer all;
  // A limit may also be reached between two questions.
  add_answer(all, [&] { return check_commands(text, options.conflict_budget, all, control); });
  // The models of some questions are no evidence for an answer to all.
  if (all.verdict == Verdict::unknown) all.evidence.clear();
  return all;
}

}  // namespace taut::run
