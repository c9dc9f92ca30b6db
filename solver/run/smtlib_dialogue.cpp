// The commands of SMT-LIB that get an answer.
#include <fmt/format.h>

#include "read/smtlib/assertions.h"
#include "run/checking.h"
#include "run/smtlib.h"
#include "run/smtlib_cores.h"
#include "run/smtlib_options.h"
#include "smt/incremental.h"
#include "write/reasons.h"

namespace taut::run {
namespace {

std::string spell_number(const Rational& number, smt::Domain domain) {
  if (number.numerator() < 0) return fmt::format("(- {})", spell_number(-number, domain));
  if (number.denominator() == 1) return number.numerator().str() + (domain == smt::Domain::reals ? ".0" : "");
  return fmt::format("(/ {}.0 {}.0)", number.numerator().str(), number.denominator().str());
}

// As Z3 has it.
std::string spell_end(const evidence::Extreme::End& end, bool is_upper, smt::Domain domain) {
  const auto signed_by = [](bool is_positive, const char* word) {
    return is_positive ? std::string(word) : fmt::format("(* (- 1) {})", word);
  };
  if (!end.value) return signed_by(is_upper, "oo");
  const std::string number = spell_number(*end.value, end.value->denominator() == 1 ? smt::Domain::integers : domain);
  return end.is_attained ? number : fmt::format("(+ {} {})", number, signed_by(!is_upper, "epsilon"));
}

std::string spell_extreme(const evidence::Extreme& extreme, smt::Domain domain) {
  const bool is_upper = extreme.is_maximum;
  std::string bound = spell_end(extreme.bound, is_upper, domain);
  if (extreme.is_exact()) return bound;
  const std::string best = extreme.improvements.empty() ? spell_end({}, !is_upper, domain)
                                                        : spell_end(extreme.improvements.back(), is_upper, domain);
  return fmt::format("(interval {} {})", is_upper ? best : bound, is_upper ? bound : best);
}

class Session {
 public:
  explicit Session(const Dialogue& dialogue) : dialogue_(dialogue) {}

  void run(std::streambuf& input) {
    read::smtlib::ScriptReader reader(input);
    const std::atomic<bool>* interrupt = dialogue_.resources.interrupt;
    while (!has_ended_ && (interrupt == nullptr || !*interrupt)) {
      std::string response;
      std::shared_ptr<const read::smtlib::Expression> expression;
      std::string_view name;
      try {
        expression = reader.next();
        if (!expression) return;
        name = read::smtlib::name_of(expression->root());
        response = execute(expression);
      } catch (const InputError& error) {
        const auto begins = [&](const char* start) { return name.starts_with(start); };
        if (std::ranges::none_of(std::array{"get-", "check-", "set-", "echo"}, begins)) stack_.mark_incomplete();
        const auto [line, column] = error.position;
        response = fmt::format(
            "(error {})", read::smtlib::spell_string(fmt::format("line {} column {}: {}", line, column, error.what())));
      }
      if (!response.empty() || prints_success()) dialogue_.answer((response.empty() ? "success" : response) + '\n');
    }
  }

 private:
  std::string execute(const std::shared_ptr<const read::smtlib::Expression>& expression) {
    const read::smtlib::Expression::Item& command = expression->root();
    const std::string_view name = read::smtlib::name_of(command);
    if (stack_.execute(expression)) {
      model_.reset();
      extremes_.clear();
      unsatisfied_.reset();
      return name == "reset" ? reset_options() : "";
    }
    if (const auto asked = stack_.question(command)) return check(expression, read::smtlib::truths_in(*asked));
    if (name.starts_with("get-")) return get(name, command);
    if (name == "set-option") return set_option(command);
    if (name == "echo") {
      command.require_parts(2, "(echo STRING)");
      return read::smtlib::spell(*command.parts[1]);
    }
    has_ended_ = name == "exit";
    if (has_ended_ || name == "set-info" || name == "set-logic") return {};
    throw InputError(command.position, fmt::format("`{}` is no command of difference logic", name));
  }

  std::string get(std::string_view name, const read::smtlib::Expression::Item& command) {
    if (name == "get-model") return get_model(command);
    if (name == "get-value") return get_value(command);
    if (name == "get-assignment") return get_assignment(command);
    if (name == "get-objectives") return get_objectives(command);
    if (name == "get-unsat-core") return get_unsat(command, ":produce-unsat-cores", &Unsatisfied::names);
    if (name == "get-unsat-assumptions")
      return get_unsat(command, ":produce-unsat-assumptions", &Unsatisfied::assumptions);
    if (name == "get-info") return get_info(command);
    if (name == "get-option") {
      command.require_parts(2, "(get-option KEYWORD)");
      return options_.get(*command.parts[1]);
    }
    if (name != "get-assertions") return "unsupported";
    command.require_parts(1, "(get-assertions)");
    options_.require(":produce-assertions", command);
    return fmt::format("({})", fmt::join(stack_.texts(), "\n "));
  }

  std::string check(const std::shared_ptr<const read::smtlib::Expression>& command, std::vector<smt::Truth> asserted) {
    Control control(dialogue_.resources);
    unsatisfied_.reset();
    model_.reset();
    extremes_.clear();
    const std::optional<Reason> doubt = attempt([&] {
      if (stack_.objectives().empty()) {
        model_ = solver_.decide(asserted, stack_.domain(), control);
      } else {
        optimise(asserted, control);
      }
      if (model_ && stack_.is_incomplete()) throw Undecided(Doubt::command_refused);
    });
    statistics_ += control.statistics();
    if (!doubt && !model_) unsatisfied_.emplace(stack_, command, std::move(asserted), control.statistics().conflicts);
    if (stack_.is_incomplete()) {
      model_.reset();
      extremes_.clear();
    }
    if (!doubt) return model_ ? "sat" : "unsat";
    reason_ = write::words_of(*doubt);
    dialogue_.remark(fmt::format("; unknown: {}\n", reason_));
    return "unknown";
  }

  // At a limit, the best model so far and the bounds can still be asked for.
  void optimise(const std::vector<smt::Truth>& asserted, Control& control) {
    std::vector<smt::Objective> goals;
    for (const read::smtlib::Objective& objective : stack_.objectives()) goals.push_back(objective.goal);
    smt::Optimum best;
    const std::optional<Reason> doubt = attempt(
        [&] { smt::optimise(stack_.vocabulary().terms, asserted, stack_.domain(), goals, best, [] {}, control); });
    model_ = std::move(best.model);
    if (doubt || model_) extremes_ = std::move(best.extremes);
    if (doubt) throw Undecided(*doubt);
  }

  [[nodiscard]] std::string get_objectives(const read::smtlib::Expression::Item& command) const {
    if (extremes_.size() != stack_.objectives().size())
      throw InputError(command.position, "objectives have values from `sat` until the assertions change");
    std::string text = "(objectives\n";
    for (std::size_t index = 0; const read::smtlib::Objective& objective : stack_.objectives())
      text += fmt::format(" ({} {})\n", objective.text, spell_extreme(extremes_[index++], stack_.domain()));
    return text += ')';
  }

  void require_model(const read::smtlib::Expression::Item& command) const {
    if (!model_)
      throw InputError(command.position, "there is no model: it lasts from `sat` until the assertions change");
  }

  std::string spell_value(const read::smtlib::Value& value) {
    const smt::Terms& terms = stack_.vocabulary().terms;
    if (read::smtlib::is_boolean(value))
      return terms.evaluate(std::array{read::smtlib::as_truth(value)}, *model_).front() ? "true" : "false";
    return spell_number(read::smtlib::as_number(value)->evaluate(terms, *model_), stack_.domain());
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
      pairs.push_back(fmt::format("({} {})", read::smtlib::spell(*term), spell_value(stack_.vocabulary().read(*term))));
    }
    return fmt::format("({})", fmt::join(pairs, "\n "));
  }

  [[nodiscard]] std::string get_assignment(const read::smtlib::Expression::Item& command) const {
    command.require_parts(1, "(get-assignment)");
    options_.require(":produce-assignments", command);
    require_model(command);
    std::vector<std::string> pairs;
    std::vector<smt::Truth> truths;
    for (const read::smtlib::Definition& known : stack_.vocabulary().definitions()) {
      if (!known.is_label || !read::smtlib::is_boolean(known.value)) continue;
      pairs.push_back(read::smtlib::spell_symbol(known.name));
      truths.push_back(read::smtlib::as_truth(known.value));
    }
    const std::vector<bool> values = stack_.vocabulary().terms.evaluate(truths, *model_);
    for (std::size_t index = 0; index < pairs.size(); ++index)
      pairs[index] = fmt::format("({} {})", pairs[index], values[index] ? "true" : "false");
    return fmt::format("({})", fmt::join(pairs, " "));
  }

  std::string get_unsat(const read::smtlib::Expression::Item& command, std::string_view option,
                        std::string (Unsatisfied::*respond)(Control&)) {
    command.require_parts(1, fmt::format("({})", read::smtlib::name_of(command)));
    options_.require(option, command);
    if (!unsatisfied_)
      throw InputError(command.position, "there is no core: it lasts from `unsat` until the assertions change");
    Control control(dialogue_.resources);
    std::string response;
    if (const std::optional<Reason> doubt = attempt([&] { response = std::invoke(respond, *unsatisfied_, control); }))
      throw InputError(command.position, write::words_of(*doubt));
    return response;
  }

  [[nodiscard]] std::string get_info(const read::smtlib::Expression::Item& command) const {
    command.require_parts(2, "(get-info KEYWORD)");
    const std::string_view key = command.parts[1]->symbol();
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
    if (options_.set(*command.parts[1], *command.parts[2])) return {};
    // Any other priority would change the answers.
    if (prints_success() || command.parts[1]->is(":opt.priority")) return "unsupported";
    dialogue_.remark(fmt::format("; line {}: this option has no effect\n", command.position.line));
    return {};
  }

  // A client that has asked for `success` waits for it, although this is the end of that option.
  std::string reset_options() {
    const bool is_awaited = prints_success();
    options_.reset();
    return is_awaited ? "success" : "";
  }

  [[nodiscard]] bool prints_success() const { return options_.is_on(":print-success"); }

  const Dialogue& dialogue_;
  read::smtlib::AssertionStack stack_;
  smt::IncrementalSolver solver_{stack_.vocabulary().terms};
  SmtlibOptions options_{stack_};
  std::optional<smt::Valuation> model_;
  std::optional<Unsatisfied> unsatisfied_;
  std::vector<evidence::Extreme> extremes_;  // by objective
  std::string reason_;
  Statistics statistics_;
  bool has_ended_ = false;
};

}  // namespace

void hold_smtlib_dialogue(std::streambuf& input, const Dialogue& dialogue) { Session(dialogue).run(input); }

}  // namespace taut::run
