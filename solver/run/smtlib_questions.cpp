#include "run/smtlib_questions.h"

#include <fmt/format.h>

#include <sstream>

#include "text/cursor.h"

namespace taut::run {

void for_each_question(std::string_view text, const Question& ask, const Control& control) {
  text::require_text(text);
  std::stringbuf input{std::string(text), std::ios::in};
  read::smtlib::ScriptReader reader(input, &control);
  read::smtlib::AssertionStack stack;
  stack.vocabulary().control = &control;
  bool has_asked = false;
  while (const auto expression = reader.next()) {
    control.check();
    const read::smtlib::Expression::Item& command = expression->root();
    const std::string_view name = read::smtlib::name_of(command);
    if (name == "exit") break;
    // The one option that changes what a script means.
    if (name == "set-option" && command.parts.size() == 3 && command.parts[1]->is(":global-declarations"))
      stack.make_declarations_global(read::smtlib::switch_in(*command.parts[2]), command.parts[1]->position);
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

void require_one_question(std::string_view text, std::string_view advice, const Control& control) {
  const Question count = [&, asked = 0](const auto& /*stack*/, const auto& /*assertions*/, Position position) mutable {
    if (++asked > 1) throw InputError(position, fmt::format("this is a second question; {}", advice));
  };
  for_each_question(text, count, control);
}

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

}  // namespace taut::run
