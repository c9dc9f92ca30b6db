#include <fmt/format.h>

#include "csp/assertions.h"
#include "csp/exploring.h"
#include "draw/processes.h"
#include "read/cspm.h"
#include "run/run_charts.h"

namespace taut::run {
namespace {

constexpr auto kProcessesMethods =
    std::to_array<NamedMethod<csp::Method>>({{"whole", csp::Method::whole}, {"interpreted", csp::Method::interpreted}});

// Those that `--define` can reach. A name in a `let` is another one, even if it is spelled alike.
bool is_constant(const csp::Definition& definition) { return !definition.is_local && definition.parameters.empty(); }

std::string unmentioned_in(const csp::Script& script, const std::string& name) {
  std::vector<std::string_view> constants;
  for (const csp::Definition& definition : script.definitions) {
    if (is_constant(definition)) {
      constants.push_back(definition.name);
    } else if (definition.name == name) {
      return text::Constants::unmentioned(name) +
             fmt::format("; the {} on line {} {}", name, script.sources.text_of({definition.position.line, 0}),
                         definition.is_local ? "is local to its `let` or module" : "is a function");
    }
  }
  return text::Constants::unmentioned(name, constants);
}

csp::Script script_with(text::Input input, const text::Defines& defines, std::string_view process) {
  csp::Script script = read::read_cspm(input, process);
  for (const auto& [name, given] : defines) {
    const auto definition = std::ranges::find_if(script.definitions, [&, &wanted = name](const csp::Definition& known) {
      return known.name == wanted && is_constant(known);
    });
    const text::Quantity value = text::Constants::value_of(given);
    if (definition == script.definitions.end()) {
      script.warnings.push_back({{}, unmentioned_in(script, name)});
      continue;
    }
    if (value.has_unit || !value.value().is_whole() || magnitude(value.value().above()) >= power_of_ten(9))
      throw InputError(script.sources.site_of(definition->position),
                       fmt::format("the value of {} must be a whole number below a billion", name));
    const csp::ExprId number = script.add(
        {csp::Expr::Kind::integer, definition->position, {}, static_cast<std::int64_t>(value.value().above())});
    script.exprs[definition->clauses.front()].parts = {number};
  }
  return script;
}

// It has no table of properties: those are the assertions of its script.
class ProcessesModel final : public Model {
  using Answers = std::vector<evidence::ProcessesAnswer>;

 public:
  ProcessesModel(text::Input input, const text::Defines& defines)
      : text_(input.text), defines_(defines), script_(script_with(input, defines, {})) {
    if (input.origin != nullptr) origin_ = text::Origin{input.origin->file};
  }

  [[nodiscard]] std::vector<Remark> warnings() const override { return script_.warnings; }

  void check(const Job& job, write::Report& report) override {
    write_first_run(script_, ask(job, report), job, report);
    // To say `holds` would hide that all of them are commented out.
    if (script_.assertions.empty()) throw Undecided(Reason{Doubt::no_assertion});
  }

  void explore(const Job& job, write::Report& report) override {
    located(job, [&](const csp::Script& script) {
      const evidence::CspSubject subject = csp::usual_subject(script, job.control);
      const auto [states, transitions, deadlocks] = csp::count_states(script, subject, options_for(job), job.control);
      report.counts = {{"states", std::to_string(states)},
                       {"transitions", std::to_string(transitions)},
                       {"deadlocks", std::to_string(deadlocks)}};
      report.answer.evidence.push_back(write::describe(script, subject, job.request.process));
    });
  }

  // The states are those of the process that is named, or else of the one that the chosen finding is about.
  void draw(const Job& job, write::Report& report) override {
    const Answers answers = job.request.process.empty() ? ask(job, report) : Answers();
    if (report.refusal) return;
    deliver_run_or_graph(script_, answers, job, report, [&] {
      const evidence::ProcessesEvidence* const chosen = draw::Findings(report, job.request.picture).chosen_in(answers);
      draw::DotGraph graph;
      located(job, [&](const csp::Script& script) {
        graph = chosen != nullptr ? graph_of(script, subject_of(*chosen, answers), job) : first_graph(script, job);
      });
      return graph;
    });
  }

 private:
  static csp::Options options_for(const Job& job) {
    csp::Options options{.has_scenarios = job.request.chart || job.request.action == "draw"};
    if (!job.request.method.empty()) options.method = row_named(kProcessesMethods, job.request.method).choice;
    return options;
  }

  static draw::DotGraph graph_of(const csp::Script& script, const evidence::CspSubject& subject, const Job& job) {
    const Limit& most = job.request.picture.as_dot ? limit("dot-states") : limit("picture-states");
    return draw::process_graph(script, csp::list_states(script, subject, most, options_for(job), job.control),
                               write::describe(script, subject, job.request.process).message);
  }

  // Of the first process that fits into a picture. If none does, the usual one says why.
  static draw::DotGraph first_graph(const csp::Script& script, const Job& job) {
    draw::DotGraph graph;
    const auto fits = [&](const evidence::CspSubject& subject) {
      try {
        graph = graph_of(script, subject, job);
        return true;
      } catch (const InputError&) {
        return false;
      }
    };
    return csp::offer_subjects(script, job.control, fits)
               ? graph
               : graph_of(script, csp::usual_subject(script, job.control), job);
  }

  static evidence::CspSubject subject_of(const evidence::ProcessesEvidence& found, const Answers& answers) {
    const auto owner = std::ranges::find_if(answers, [&](const evidence::ProcessesAnswer& answer) {
      return std::ranges::any_of(answer.evidence,
                                 [&](const evidence::ProcessesEvidence& own) { return &own == &found; });
    });
    return {evidence::CspSubject::Kind::assertion, static_cast<std::size_t>(owner - answers.begin()),
            std::visit([](const auto& own) { return own.instance; }, found)};
  }

  // Calls `work` with the script, read again if the request names a process. What it throws gets a place in the file.
  void located(const Job& job, const std::function<void(const csp::Script&)>& work) {
    const std::string& process = job.request.process;
    const auto in_option = [&](const InputError& error) {
      return InputError({}, fmt::format("in --process {}: {}", process, error.what()));
    };
    std::optional<csp::Script> again;
    try {
      if (!process.empty())
        again = script_with({text_, &job.control, origin_ ? &*origin_ : nullptr}, defines_, process);
    } catch (const InputError& error) {
      throw in_option(error);
    }
    const csp::Script& script = again ? *again : script_;
    try {
      work(script);
    } catch (const InputError& error) {
      throw again && error.position.line == 0 && error.position.column > 0 ? in_option(error)
                                                                           : script.sources.located(error);
    } catch (Undecided& undecided) {
      undecided.reason.position = script.sources.site_of(undecided.reason.position);
      throw;
    }
  }

  Answers ask(const Job& job, write::Report& report) {
    report.has_assertions = true;
    Answers answers;
    const auto decide = [&](const csp::Script& script) {
      answers = csp::check_assertions(script, options_for(job), job.control);
    };
    if (const std::optional<Reason> doubt = attempt([&] { located(job, decide); }))
      answers.assign(script_.assertions.size(), evidence::ProcessesAnswer::unknown(*doubt));
    if (const std::optional<InputError> fault = csp::first_fault(answers)) {
      const Remark error = script_.sources.located(Remark{fault->position, fault->what()});
      report.refusal = {error, write::excerpt_at(job.text, error.position)};
    }
    for (std::size_t index = 0; const csp::Assertion& assertion : script_.assertions) {
      evidence::ProcessesAnswer& found = answers.at(index++);
      if (found.reason) found.reason->position = script_.sources.site_of(found.reason->position);
      write::Answer answer = write::describe_each(found, [&](const evidence::ProcessesEvidence& own) {
        write::Finding finding = write::describe(script_, own);
        // A picture has no list of assertions in which the finding would stand under its own.
        if (job.request.action == "draw" && finding.role != write::Finding::Role::remark)
          finding.places.push_back(script_.sources.located(Remark{assertion.position, assertion.text}));
        return finding;
      });
      if (answer.position.line == 0) answer.position = assertion.position;
      answer.position = script_.sources.site_of(answer.position);
      add_property(write::assertion_name(script_, assertion), std::move(answer), report);
    }
    return answers;
  }

  std::string_view text_;
  std::optional<text::Origin> origin_;
  text::Defines defines_;
  csp::Script script_;
};

}  // namespace

Menu processes_menu() { return {{}, names_in(kProcessesMethods)}; }

std::unique_ptr<Model> processes_model(text::Input input, const text::Defines& defines) {
  return std::make_unique<ProcessesModel>(input, defines);
}

}  // namespace taut::run
