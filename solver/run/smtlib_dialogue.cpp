// The commands of SMT-LIB that get an answer.
#include <fmt/format.h>

#include "read/smtlib/assertions.h"
#include "run/checking.h"
#include "run/smtlib.h"
#include "smt/decision.h"
#include "write/reasons.h"

namespace taut::run {
namespace {

std::string spell_number(const smt::Rational& number, smt::Domain domain) {
  if (number.numerator() < 0) return fmt::format("(- {})", spell_number(-number, domain));
  if (number.denominator() == 1) return number.numerator().str() + (domain == smt::Domain::reals ? ".0" : "");
  return fmt::format("(/ {}.0 {}.0)", number.numerator().str(), number.denominator().str());
}

class Session {
 public:
  explicit Session(const Dialogue& dialogue) : dialogue_(dialogue) {}

  void run(std::streambuf& input) {
    read::smtlib::ScriptReader reader(input);
    const std::atomic<bool>* interrupt = dialogue_.resources.interrupt;
    while (!has_ended_ && (interrupt == nullptr || !*interrupt)) {
      std::string response;
      bool only_asks = false;
      try {
        const std::shared_ptr<const read::smtlib::Expression> expression = reader.next();
        if (!expression) return;
        only_asks = std::ranges::any_of(std::array{"get-", "check-", "set-", "echo"}, [&](const char* start) {
          return read::smtlib::name_of(expression->root()).starts_with(start);
        });
        response = execute(expression);
      } catch (const InputError& error) {
        if (!only_asks) stack_.mark_incomplete();
        const auto [line, column] = error.position;
        response = fmt::format(
            "(error {})", read::smtlib::spell_string(fmt::format("line {} column {}: {}", line, column, error.what())));
      }
      if (!response.empty() || prints_success_) dialogue_.answer((response.empty() ? "success" : response) + '\n');
    }
  }

 private:
  std::string execute(const std::shared_ptr<const read::smtlib::Expression>& expression) {
    const read::smtlib::Expression::Item& command = expression->root();
    const std::string& name = read::smtlib::name_of(command);
    if (stack_.execute(expression)) {
      model_.reset();
      return {};
    }
    if (const auto asked = stack_.question(command)) return check(read::smtlib::truths_in(*asked));
    if (name == "get-model") return get_model(command);
    if (name == "get-value") return get_value(command);
    if (name == "get-info") return get_info(command);
    if (name == "set-option") return set_option(command);
    if (name == "echo") {
      command.require_parts(2, "(echo STRING)");
      return read::smtlib::spell(*command.parts[1]);
    }
    has_ended_ = name == "exit";
    if (has_ended_ || name == "set-info" || name == "set-logic") return {};
    if (name.starts_with("get-")) return "unsupported";
    throw InputError(command.position, fmt::format("`{}` is no command of difference logic", name));
  }

  std::string check(const std::vector<smt::Truth>& asserted) {
    Control control(dialogue_.resources);
    model_.reset();
    const std::optional<Reason> doubt = attempt([&] {
      std::optional<smt::Valuation> model = smt::decide(stack_.vocabulary().terms, asserted, stack_.domain(), control);
      statistics_ += control.statistics();
      if (model && stack_.is_incomplete()) throw Undecided(Doubt::command_refused);
      model_ = std::move(model);
    });
    if (!doubt) return model_ ? "sat" : "unsat";
    reason_ = write::words_of(*doubt);
    dialogue_.remark(fmt::format("; unknown: {}\n", reason_));
    return "unknown";
  }

  void require_model(const read::smtlib::Expression::Item& command) const {
    if (!model_)
      throw InputError(command.position, "there is no model: it lasts from `sat` until the assertions change");
  }

  std::string spell_value(const read::smtlib::Value& value) {
    const smt::Terms& terms = stack_.vocabulary().terms;
    if (read::smtlib::is_boolean(value))
      return terms.evaluate(std::array{read::smtlib::as_truth(value)}, *model_).front() ? "true" : "false";
    return spell_number(read::smtlib::as_number(value).evaluate(terms, *model_), stack_.domain());
  }

  std::string get_model(const read::smtlib::Expression::Item& command) {
    require_model(command);
    const char* const numbers = stack_.domain() == smt::Domain::integers ? "Int" : "Real";
    std::string text = "(\n";
    for (const read::smtlib::Definition& known : stack_.vocabulary().definitions()) {
      if (!known.is_declared) continue;
      text += fmt::format("  (define-fun {} () {} {})\n", read::smtlib::spell_symbol(known.name),
                          read::smtlib::is_boolean(known.value) ? "Bool" : numbers, spell_value(known.value));
    }
    return text += ')';
  }

  std::string get_value(const read::smtlib::Expression::Item& command) {
    command.require_parts(2, "(get-value (TERM...))");
    require_model(command);
    std::vector<std::string> pairs;
    for (const read::smtlib::Expression::Item* term : command.parts[1]->list()) {
      try {
        pairs.push_back(
            fmt::format("({} {})", read::smtlib::spell(*term), spell_value(stack_.vocabulary().read(*term))));
      } catch (const std::overflow_error&) {
        throw InputError(term->position, "this value has too many digits");
      }
    }
    return fmt::format("({})", fmt::join(pairs, "\n "));
  }

  [[nodiscard]] std::string get_info(const read::smtlib::Expression::Item& command) const {
    command.require_parts(2, "(get-info KEYWORD)");
    const std::string& key = command.parts[1]->symbol();
    if (key == ":name") return "(:name \"Taut\")";
    if (key == ":version") return "(:version \"" TAUT_VERSION "\")";
    if (key == ":error-behavior") return "(:error-behavior continued-execution)";
    if (key == ":reason-unknown") return fmt::format("(:reason-unknown {})", read::smtlib::spell_string(reason_));
    if (key != ":all-statistics") return "unsupported";
    std::vector<std::string> counts;
    for (const auto& [name, field] : Statistics::fields())
      counts.push_back(fmt::format(":{} {}", name, statistics_.*field));
    return fmt::format("({})", fmt::join(counts, " "));
  }

  // Benchmarks set the options of other solvers, and expect the first line of output to be their answer.
  std::string set_option(const read::smtlib::Expression::Item& command) {
    command.require_parts(3, "(set-option KEYWORD VALUE)");
    const std::string& key = command.parts[1]->symbol();
    if (key == ":print-success") prints_success_ = command.parts[2]->is("true");
    if (key == ":print-success" || key == ":produce-models" || key == ":incremental") return {};
    if (prints_success_) return "unsupported";
    dialogue_.remark(fmt::format("; line {}: this option has no effect\n", command.position.line));
    return {};
  }

  const Dialogue& dialogue_;
  read::smtlib::AssertionStack stack_;
  std::optional<smt::Valuation> model_;
  std::string reason_;
  Statistics statistics_;
  bool prints_success_ = false;
  bool has_ended_ = false;
};

}  // namespace

void hold_smtlib_dialogue(std::streambuf& input, const Dialogue& dialogue) { Session(dialogue).run(input); }

}  // namespace taut::run
