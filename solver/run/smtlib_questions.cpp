#include "run/smtlib_questions.h"

#include <fmt/format.h>

namespace taut::run {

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
