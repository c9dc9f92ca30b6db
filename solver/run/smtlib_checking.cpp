// An SMT-LIB file as a problem like any other: one verdict, with a model or a conflict as its evidence.
#include <fmt/format.h>

#include <sstream>

#include "base/shrinking.h"
#include "read/smtlib/assertions.h"
#include "run/smtlib.h"
#include "text/scanner.h"

namespace taut::run {
namespace {

// A decimal where there is one, and otherwise a fraction.
std::string plain_text(const smt::Rational& number) {
  const smt::Whole places(power_of_ten(kTimeDigits));
  if (places % number.denominator() != 0) return number.numerator().str() + "/" + number.denominator().str();
  return decimal_text(static_cast<Int128>(number.numerator() * (places / number.denominator())), -kTimeDigits);
}

evidence::Evidence show_model(const read::smtlib::Vocabulary& vocabulary, const smt::Valuation& model) {
  evidence::Evidence evidence{.kind = "schedule", .message = "one model of the assertions"};
  for (const read::smtlib::Definition& known : vocabulary.definitions()) {
    if (!known.is_declared) continue;
    if (read::smtlib::is_boolean(known.value)) {
      const bool holds = vocabulary.terms.evaluate(std::array{read::smtlib::as_truth(known.value)}, model).front();
      evidence.places.push_back({known.position, fmt::format("{} is {}", known.name, holds)});
    } else {
      evidence.schedule.push_back({known.name, known.position,
                                   plain_text(read::smtlib::as_number(known.value).evaluate(vocabulary.terms, model))});
    }
  }
  return evidence;
}

evidence::Answer answer_to(const read::smtlib::AssertionStack& stack, std::vector<read::smtlib::Assertion> asked,
                           std::uint64_t budget, Control& control) {
  const smt::Terms& terms = stack.vocabulary().terms;
  if (const auto model = smt::decide(terms, read::smtlib::truths_in(asked), stack.domain(), control))
    return evidence::Answer::with(Verdict::holds, show_model(stack.vocabulary(), *model));
  budget = explain::budget_for_conflict(asked.size(), control.statistics().conflicts, budget);
  evidence::Evidence evidence{.kind = "conflict", .message = "these assertions cannot all hold"};
  evidence.irreducible = shrink(asked, [&](const std::vector<read::smtlib::Assertion>& rest) -> std::optional<bool> {
    try {
      const std::optional<bool> possible =
          smt::decide_within(terms, read::smtlib::truths_in(rest), stack.domain(), budget, control);
      return possible ? std::optional(!*possible) : std::nullopt;
    } catch (const Undecided&) {
      return std::nullopt;
    }
  });
  for (const read::smtlib::Assertion& assertion : asked) evidence.places.push_back({assertion.position, "assertion"});
  return evidence::Answer::with(Verdict::fails, std::move(evidence));
}

// One question that stays open hides nothing that the others refute, whether they come before it or after.
void add_answer(evidence::Answer& all, const std::function<evidence::Answer()>& ask) {
  try {
    all.merge(ask());
  } catch (const Undecided& undecided) {
    all.merge(evidence::Answer::unknown(undecided.what()));
  } catch (const std::bad_alloc&) {
    all.merge(evidence::Answer::unknown("the system has no more memory"));
  }
}

// Adds the answer to each `check-sat`. Returns that to the assertions at the end if there is none.
evidence::Answer check_commands(std::string_view text, std::uint64_t budget, evidence::Answer& all, Control& control) {
  std::stringbuf input{std::string(text), std::ios::in};
  read::smtlib::ScriptReader reader(input);
  read::smtlib::AssertionStack stack;
  bool has_asked = false;
  while (const auto script = reader.next()) {
    control.check();
    const read::smtlib::Script::Item& command = script->root();
    const std::string& name = read::smtlib::name_of(command);
    if (name == "exit") break;
    if (stack.execute(script) || name.starts_with("set-") || name.starts_with("get-") || name == "echo") continue;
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

evidence::Answer check_smtlib(std::string_view text, const explain::Settings& settings, Control& control) {
  if (settings.method != tcsp::Method::learning)
    throw InputError({}, "SMT-LIB is decided by the method `learning` alone");
  text::require_text(text);
  evidence::Answer all;
  // A limit may also be reached between two questions.
  add_answer(all, [&] { return check_commands(text, settings.conflict_budget, all, control); });
  if (all.verdict != Verdict::unknown) all.reason.clear();
  // The models of some questions are no evidence for an answer to all.
  if (all.verdict == Verdict::unknown) all.evidence.clear();
  return all;
}

}  // namespace taut::run
