#include "read/smtlib/questions.h"

#include <fmt/format.h>

#include <sstream>

#include "text/cursor.h"

namespace taut::read::smtlib {

void for_each_question(std::string_view text, const Question& ask, const Control& control) {
  text::require_text(text);
  std::stringbuf input{std::string(text), std::ios::in};
  ScriptReader reader(input, &control);
  AssertionStack stack;
  stack.vocabulary().control = &control;
  bool has_asked = false;
  while (const auto expression = reader.next()) {
    control.check();
    const Expression::Item& command = expression->root();
    const std::string_view name = name_of(command);
    if (name == "exit") break;
    // The one option that changes what a script means.
    if (name == "set-option" && command.parts.size() == 3 && command.parts[1]->is(":global-declarations"))
      stack.make_declarations_global(switch_in(*command.parts[2]), command.parts[1]->position);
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

}  // namespace taut::read::smtlib
