// Capsules are decided by their translation: the very text that `project` prints is read and checked as any script is.
#include "run/capsules_model.h"

#include <fmt/format.h>

#include <set>

#include "csp/assertions.h"
#include "csp/values.h"
#include "read/cspm.h"
#include "run/checking.h"
#include "write/capsules.h"
#include "write/processes.h"

namespace taut::run {
namespace {

constexpr auto kCapsuleProperties = std::to_array<NamedMethod<capsules::Assertion::Kind>>(
    {{"deadlock-free", capsules::Assertion::Kind::deadlock_free},
     {"livelock-free", capsules::Assertion::Kind::livelock_free}});

// Whatever the script's reader or its search has to say of a place is about the place in the diagrams that it stands
// for.
template <class Use>
auto in_diagrams(const write::Translation& translation, Use use) {
  try {
    return use();
  } catch (const InputError& error) {
    throw InputError(translation.origin_of(error.position), error.what());
  } catch (Undecided& undecided) {
    undecided.reason.position = translation.origin_of(undecided.reason.position);
    throw;
  }
}

// For what only adds to an answer. Its script is longer, and may be beyond a limit of the reader where the answer's is
// not.
bool if_possible(const std::function<void()>& add) {
  try {
    return !attempt(add);
  } catch (const InputError&) {
    return false;
  }
}

// A translation, and the script that points into its text.
struct TranslatedCapsules {
  TranslatedCapsules(write::Translation made, Control& control)
      : translation(std::move(made)),
        script(in_diagrams(translation, [&] { return read::read_cspm({translation.text, &control}); })) {}
  TranslatedCapsules(const TranslatedCapsules&) = delete;
  TranslatedCapsules& operator=(const TranslatedCapsules&) = delete;

  write::Translation translation;
  csp::Script script;
};

// An error of the script is one of the diagrams, so no verdict about them is given.
std::vector<evidence::ProcessesAnswer> answers_of(const csp::Script& script, Control& control) {
  std::vector<evidence::ProcessesAnswer> answers = csp::check_assertions(script, {}, control);
  if (const std::optional<InputError> fault = csp::first_fault(answers)) throw InputError(*fault);
  return answers;
}

class CapsulesCheck {
 public:
  CapsulesCheck(const capsules::System& system, std::span<const capsules::Assertion> asked, Control& control)
      : system_(system), asked_(asked), control_(control), plain_(translated(false), control) {}

  std::vector<write::Report::Property> run() && {
    std::vector<evidence::ProcessesAnswer> answers =
        in_diagrams(plain_.translation, [&] { return answers_of(plain_.script, control_); });
    std::vector<write::Report::Property> properties;
    for (std::size_t index = 0; evidence::ProcessesAnswer & found : answers) {
      const capsules::Assertion& assertion = plain_.translation.assertions.at(index);
      if (found.reason) found.reason->position = plain_.translation.origin_of(found.reason->position);
      // How the script was searched is told by its lines, which the user has not seen.
      std::erase_if(found.evidence, [](const auto& own) { return std::holds_alternative<evidence::CspMethod>(own); });
      // The instances of a capsule mostly fail alike, so one is shown. Under `not`, a remark names the one at fault.
      std::ranges::stable_partition(found.evidence,
                                    [](const auto& own) { return std::holds_alternative<evidence::CspRemark>(own); });
      if (found.evidence.size() > 1) found.evidence.erase(found.evidence.begin() + 1, found.evidence.end());
      write::Answer answer = write::describe_each(found, [&](const auto& own) { return describe(own, index); });
      if (answer.position.line == 0) answer.position = assertion.position;
      properties.push_back({assertion.name, std::move(answer)});
      ++index;
    }
    return properties;
  }

 private:
  [[nodiscard]] write::Translation translated(bool has_reports) const {
    return write::to_csp(system_, {asked_.begin(), asked_.end()}, has_reports, control_);
  }

  write::Finding describe(const evidence::ProcessesEvidence& found, std::size_t index) {
    write::Finding finding = write::describe(plain_.script, found);
    if (const auto* flaw = std::get_if<evidence::CspCounterexample>(&found)) {
      if (flaw->kind == evidence::CspCounterexample::Kind::deadlock) {
        finding.message = "nothing more can happen after this run";
        retell(flaw->trace, capsules::Ending::deadlock, index, finding);
      } else if (flaw->kind == evidence::CspCounterexample::Kind::divergence) {
        finding.message = "steps that take no time, and wait for nothing from outside, can go on for ever";
        retell(flaw->trace, capsules::Ending::livelock, index, finding);
      } else {
        finding.kind = "range";
        finding.message = "a number leaves its range in this run";
        retell(flaw->trace, capsules::Ending::last_event, index, finding);
      }
    } else if (const auto* violation = std::get_if<evidence::CspViolation>(&found)) {
      finding.message = message_on(*violation, plain_.translation.assertions[index]);
      if (violation->run) retell(*violation->run, capsules::Ending::last_hidden_event, index, finding);
    } else if (const auto* remark = std::get_if<evidence::CspRemark>(&found)) {
      finding.message =
          remark->kind == evidence::CspRemark::Kind::no_instance
              ? "there are fewer instances than indices, so nothing is checked"
              : indices_in(remark->instance, plain_.translation.assertions[index]) + "what it denies holds";
    }
    return finding;
  }

  static std::string indices_in(const evidence::CspInstance& instance, const capsules::Assertion& assertion) {
    std::vector<std::string> settings;
    for (const auto& [variable, value] : instance)
      settings.push_back(fmt::format("{} = {}", assertion.indices.at(settings.size()).name, value.number));
    return settings.empty() ? "" : fmt::format("for {}: ", fmt::join(settings, ", "));
  }

  [[nodiscard]] std::string message_on(const evidence::CspViolation& violation,
                                       const capsules::Assertion& assertion) const {
    std::string message = indices_in(violation.instance, assertion);
    message += violation.run ? "this run breaks the formula" : "no single run shows this";
    if (!violation.loop) return message;
    const std::string time = (system_.tick.value_or(1) * Fraction(*violation.loop)).text();
    return fmt::format("{}, repeating from time {} for ever", message, system_.in_seconds ? with_units(time) : time);
  }

  // A verdict does not depend on this. If it meets a limit, the finding keeps the events of the script.
  void retell(const evidence::CspTrace& trace, capsules::Ending ending, std::size_t index, write::Finding& finding) {
    capsules::Labels labels;
    for (const evidence::CspValue& label : trace.labels)
      labels.push_back(label.kind == evidence::CspValue::Kind::time ? "" : csp::notation_of(plain_.script, label));
    std::optional<capsules::Run> run;
    if_possible([&] {
      if (!reporting_) reporting_.emplace(translated(true), control_);
      run = capsules::replay(reporting_->script, reporting_->script.assertions.at(index), labels, ending,
                             reporting_->translation.report, control_);
    });
    if (!run) {
      finding.message += " (in the events and the units of time that `taut project` prints)";
      return;
    }
    finding.trace.clear();
    finding.schedule.clear();
    write::add_run(system_, reporting_->translation, *run, trace.is_timed, ending == capsules::Ending::deadlock,
                   finding);
  }

  const capsules::System& system_;
  std::span<const capsules::Assertion> asked_;
  Control& control_;
  TranslatedCapsules plain_;
  std::optional<TranslatedCapsules> reporting_;
};

// `EF state | !EF enters state`, of one instance.
capsules::Assertion that_it_is_seen(capsules::Atom state, const capsules::Assertion& original) {
  state.index.reset();
  state.instance = state.instance.value_or(0);
  capsules::Assertion assertion{.position = original.position, .subject = original.subject, .atoms = {state, state}};
  assertion.atoms.back().kind = capsules::Atom::Kind::entering;
  const auto at_some_time = [](std::size_t atom) {
    return capsules::Formula{.sign = "EF", .operands = {{.atom = atom}}};
  };
  assertion.formula = {.sign = "|", .operands = {at_some_time(0), {.sign = "!", .operands = {at_some_time(1)}}}};
  return assertion;
}

// A formula sees only the ends of instants, so it may hold just because one of its states never lasts until then.
void warn_of_unseen_states(const capsules::System& system, std::span<const capsules::Assertion> held, Control& control,
                           std::vector<Remark>& warnings) {
  std::vector<capsules::Assertion> questions;
  std::set<capsules::VertexId> asked;
  for (const capsules::Assertion& assertion : held) {
    for (const capsules::Atom& atom : assertion.atoms) {
      if (atom.kind == capsules::Atom::Kind::state && asked.insert(atom.state).second)
        questions.push_back(that_it_is_seen(atom, assertion));
    }
  }
  if (questions.empty()) return;
  TranslatedCapsules translated(write::to_csp(system, questions, false, control), control);
  translated.script.assertions.resize(questions.size());
  for (std::size_t index = 0; const evidence::ProcessesAnswer& answer : answers_of(translated.script, control)) {
    const capsules::Assertion& question = questions.at(index++);
    if (answer.verdict != Verdict::fails) continue;
    warnings.push_back(
        {question.position, fmt::format("{0} is entered, but always left in the same instant, so no formula sees it; "
                                        "write `enters {0}`, or let it take time",
                                        system[question.atoms.front().state].name)});
  }
}

class CapsulesModel final : public Model {
 public:
  explicit CapsulesModel(capsules::System system) : system_(std::move(system)) {}

  [[nodiscard]] std::vector<Remark> warnings() const override { return system_.warnings; }
  [[nodiscard]] bool has_units() const override { return system_.in_seconds; }
  [[nodiscard]] std::map<std::string, std::string> counts() const override {
    return {{"capsules", std::to_string(system_.capsules.size())}};
  }

  void check(const Job& job, write::Report& report) override {
    if (!job.request.method.empty()) throw InputError({}, "capsules have no method " + job.request.method);
    const std::vector<capsules::Assertion> asked = asked_by(job.request);
    std::vector<write::Report::Property> properties;
    if (const std::optional<Reason> doubt =
            attempt([&] { properties = CapsulesCheck(system_, asked, job.control).run(); })) {
      for (const capsules::Assertion& assertion : asked)
        properties.push_back({assertion.name, write::Answer::unknown(*doubt)});
    }
    std::vector<capsules::Assertion> held;
    for (std::size_t index = 0; index < asked.size(); ++index) {
      if (properties[index].answer.verdict == Verdict::holds) held.push_back(asked[index]);
    }
    // A sweep shows no warnings.
    if (job.request.varied.empty())
      if_possible([&] { warn_of_unseen_states(system_, held, job.control, report.warnings); });
    report.has_assertions = job.request.properties.empty() && !system_.assertions.empty();
    for (auto& [name, answer] : properties) add_property(std::move(name), std::move(answer), report);
    // The verdicts are about this grain of time, which the file does not state.
    if (system_.tick && (system_.in_seconds || *system_.tick != 1)) {
      const std::string tick = system_.tick->text();
      report.answer.evidence.push_back(
          {.kind = "tick",
           .message = "time passes in steps of " + (system_.in_seconds ? with_units(tick) : tick),
           .figures = {{"tick", tick}},
           .role = write::Finding::Role::remark});
    }
  }

  void project(const Job& job, write::Report& report) override {
    report.exported = write::to_csp(system_, asked_by(job.request), false, job.control).text;
  }
  // A script is explored by its last assertion, and the file's own may be about one capsule.
  void explore(const Job& job, write::Report& report) override {
    Request request = job.request;
    request.properties = {"deadlock-free"};
    ask_translation(&Model::explore, job.with(request), report);
    // That remark names a line of the translation, which the user has not seen.
    std::erase_if(report.answer.evidence, [](const write::Finding& finding) { return finding.kind == "process"; });
  }
  void draw(const Job& job, write::Report& report) override { ask_translation(&Model::draw, job, report); }

 private:
  [[nodiscard]] std::vector<capsules::Assertion> asked_by(const Request& request) const {
    if (request.properties.empty() && !system_.assertions.empty()) return system_.assertions;
    std::vector<capsules::Assertion> asked;
    for (const std::string& name :
         request.properties.empty() ? std::vector<std::string>{"deadlock-free"} : request.properties) {
      if (!is_capsule_property(name))
        throw InputError({}, fmt::format("capsules have no property {}; they have {}", name,
                                         fmt::join(names_in(kCapsuleProperties), ", ")));
      if (std::ranges::count(asked, name, &capsules::Assertion::name) > 0) continue;
      asked.push_back(
          {row_named(kCapsuleProperties, name).choice, system_[system_.capsules.front().root].position, name});
      for (std::size_t id = 0; id < system_.capsules.size(); ++id) asked.back().subject.emplace_back(id);
    }
    return asked;
  }

  void ask_translation(void (Model::*command)(const Job&, write::Report&), const Job& job, write::Report& report) {
    const write::Translation translation = write::to_csp(system_, asked_by(job.request), false, job.control);
    Request request = job.request;
    request.properties.clear();
    in_diagrams(translation, [&] {
      const std::unique_ptr<Model> model = processes_model({translation.text, &job.control}, {});
      std::invoke(command, *model, Job{job.name, translation.text, request, job.control}, report);
    });
  }

  capsules::System system_;
};

}  // namespace

bool is_capsule_property(std::string_view name) {
  return std::ranges::count(kCapsuleProperties, name, &NamedMethod<capsules::Assertion::Kind>::name) > 0;
}

std::unique_ptr<Model> capsules_model(capsules::System system) {
  return std::make_unique<CapsulesModel>(std::move(system));
}

}  // namespace taut::run
