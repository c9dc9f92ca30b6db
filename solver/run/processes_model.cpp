#include <fmt/format.h>

#include "csp/assertions.h"
#include "read/cspm.h"
#include "run/models.h"

namespace taut::run {
namespace {

// Each assertion is a property, named by its place and its text.
class ProcessesModel final : public Model {
 public:
  explicit ProcessesModel(csp::Script script) : script_(std::move(script)) {
    for (const csp::Assertion& assertion : script_.assertions)
      names_.push_back(fmt::format("{}:{} {}", assertion.position.line, assertion.position.column, assertion.text));
  }

  [[nodiscard]] std::vector<std::string> properties() const override { return {}; }
  [[nodiscard]] std::vector<std::string> usual_properties() const override { return names_; }
  [[nodiscard]] bool has_assertions() const override { return true; }
  [[nodiscard]] std::vector<tcsp::Method> methods() const override { return {tcsp::Method::whole}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return script_.warnings; }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    if (answers_.empty()) answers_ = csp::check_assertions(script_, settings.method != tcsp::Method::whole, control);
    return answers_[std::ranges::find(names_, property) - names_.begin()];
  }

 private:
  csp::Script script_;
  std::vector<std::string> names_;
  mutable std::vector<evidence::Answer> answers_;
};

// Those that `--define` can reach. A name in a `let` is another one, even if it is spelled alike.
bool is_constant(const csp::Definition& definition) { return !definition.is_local && !definition.parameters; }

std::string unmentioned_in(const csp::Script& script, const std::string& name) {
  std::vector<std::string_view> constants;
  for (const csp::Definition& definition : script.definitions) {
    if (is_constant(definition)) {
      constants.push_back(definition.name);
    } else if (definition.name == name) {
      return text::Constants::unmentioned(name) +
             fmt::format("; the {} on line {} {}", name, definition.position.line,
                         definition.is_local ? "is local to its `let`" : "is a function");
    }
  }
  return text::Constants::unmentioned(name, constants);
}

}  // namespace

std::unique_ptr<Model> processes_model(std::string_view text, const text::Defines& defines) {
  csp::Script script = read::read_cspm(text);
  for (const auto& [name, given] : defines) {
    const auto definition = std::ranges::find_if(script.definitions, [&, &wanted = name](const csp::Definition& known) {
      return known.name == wanted && is_constant(known);
    });
    const text::Quantity value = text::Constants::value_of(given);
    if (definition == script.definitions.end()) {
      script.warnings.push_back({{}, unmentioned_in(script, name)});
      continue;
    }
    if (value.has_unit || value.value % power_of_ten(kTimeDigits) != 0 ||
        magnitude(value.value) >= power_of_ten(kTimeDigits + 9))
      throw InputError(definition->position,
                       fmt::format("the value of {} must be a whole number below a billion", name));
    const csp::ExprId number = script.add({csp::Expr::Kind::integer,
                                           definition->position,
                                           {},
                                           static_cast<std::int64_t>(value.value / power_of_ten(kTimeDigits))});
    script.exprs[definition->clauses.front()].parts = {number};
  }
  if (script.assertions.empty()) script.warnings.push_back({{}, "the file has no assertion"});
  return std::make_unique<ProcessesModel>(std::move(script));
}

}  // namespace taut::run
