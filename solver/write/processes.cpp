#include "write/processes.h"

#include <fmt/format.h>

#include "csp/values.h"
#include "write/chart_builder.h"

namespace taut::write {
namespace {

// Such as `for i = 1: `, or nothing.
std::string instance_words(const csp::Script& script, const evidence::CspInstance& instance) {
  std::vector<std::string> settings;
  for (const auto& [variable, value] : instance)
    settings.push_back(fmt::format("{} = {}", script.variables[variable], csp::notation_of(script, value)));
  return settings.empty() ? "" : fmt::format("for {}: ", fmt::join(settings, ", "));
}

msg::Document chart_of_scenario(const csp::Script& script, const evidence::CspScenario& scenario) {
  ChartBuilder chart;
  for (const evidence::CspName& name : scenario.components) chart.add_instance(words_of(script, name));
  std::int64_t time = 0;
  const auto add = [&](msc::EventId event) {
    if (scenario.is_timed) chart.set_time(event, Time{time});
    return event;
  };
  for (const auto& [label, components] : scenario.steps) {
    if (!label.event) continue;
    if (label.event->kind == evidence::CspValue::Kind::time) {
      ++time;
      continue;
    }
    const std::string name = words_of(script, label);
    // The end of a parallel operator is no step of its operands.
    const msc::InstanceId first(components.empty() ? 0 : components.front());
    if (components.size() < 2) add(chart.act(first, name));
    for (std::size_t index = 1; index < components.size(); ++index)
      add(chart.receive(msc::InstanceId(components[index]), add(chart.send(first, name))));
  }
  return std::move(chart).document("run");
}

struct ProcessesDescriber {
  Finding operator()(const evidence::CspCounterexample& found) const {
    using Kind = evidence::CspCounterexample::Kind;
    std::vector<std::string> labels;
    for (const evidence::CspValue& label : found.labels) labels.push_back(csp::notation_of(script, label));
    const auto after_trace = [&](const char* kind, const std::string& message) {
      return with_trace({kind, message + (found.trace.labels.empty() ? ", at the start" : ", after this trace")},
                        found.trace);
    };
    switch (found.kind) {
      case Kind::trace:
        return with_trace({"trace", "the specification cannot do the last event of this trace"}, found.trace);
      case Kind::divergence:
        return after_trace("divergence", "hidden steps can go on for ever");
      case Kind::deadlock:
        return after_trace("deadlock", "nothing more can happen");
      case Kind::nondeterminism:
        return after_trace("nondeterminism", labels.at(0) + " may happen or be refused");
      default:
        return after_trace("refusal", fmt::format("the process may offer only {{{}}}, which the specification may not",
                                                  fmt::join(labels, ", ")));
    }
  }

  Finding operator()(const evidence::CspViolation& found) const {
    if (!found.run) return {"violated", "no single run shows this"};
    std::string message = "this run breaks the formula";
    if (found.loop) message += fmt::format(", repeating from time {} for ever", *found.loop);
    return with_trace({"violated", std::move(message)}, *found.run);
  }

  Finding operator()(const evidence::CspMethod& method) const {
    using Kind = evidence::CspMethod::Kind;
    std::vector<std::string> lines;
    lines.reserve(method.lines.size());
    for (const std::uint32_t line : method.lines) lines.push_back(script.sources.text_of({line, 0}));
    const std::string parts =
        fmt::format("the specifications on line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    Finding finding{.kind = "method", .message = "checked on the whole", .role = Finding::Role::remark};
    if (method.kind == Kind::identity) {
      finding.message = "deduced, without a search: the composition of " + parts + " is the specification";
    } else if (method.kind == Kind::search) {
      finding.message = "deduced from a search of the composition with " + parts;
    } else if (!method.lines.empty()) {
      finding.message += ", as it does not follow from " + parts;
    }
    return finding;
  }

  Finding operator()(const evidence::CspConjunction& found) const {
    Finding finding{.kind = "method",
                    .message = "deduced from the formulas of its parts, without a search of the whole",
                    .role = Finding::Role::remark};
    for (const auto& [assertion, instance, conjuncts] : found.shares) {
      std::vector<std::uint32_t> numbers = conjuncts;
      for (std::uint32_t& number : numbers) ++number;
      const std::string served =
          found.conjuncts == 1 ? "" : fmt::format(", which serves conjunct {}", fmt::join(numbers, " and "));
      const csp::Assertion& lemma = script.assertions[assertion];
      finding.places.push_back(
          script.sources.located(Remark{lemma.position, instance_words(script, instance) + lemma.text + served}));
    }
    return finding;
  }

  Finding operator()(const evidence::CspRemark& remark) const {
    constexpr std::array kMessages{"`forall` has no instance to check", "what it denies holds", "this is false"};
    return {.kind = "remark",
            .message = kMessages.at(static_cast<std::size_t>(remark.kind)),
            .role = Finding::Role::remark};
  }

  Finding operator()(const evidence::CspFault& fault) const {
    const Position position = fault.error.position;
    const std::string& text = fault.error.text;
    return {.kind = "error",
            .message = position.line == 0 ? text : fmt::format("at {}: {}", script.sources.text_of(position), text),
            .role = Finding::Role::remark};
  }

  // With time, the events and their times; without, the events.
  [[nodiscard]] Finding with_trace(Finding finding, const evidence::CspTrace& trace) const {
    using Kind = evidence::CspValue::Kind;
    std::uint64_t time = 0;
    for (const evidence::CspValue& label : trace.labels) {
      if (!trace.is_timed) {
        finding.trace.push_back(csp::notation_of(script, label));
      } else if (label.kind == Kind::time) {
        ++time;
      } else {
        finding.schedule.push_back({csp::notation_of(script, label), {}, std::to_string(time)});
      }
    }
    if (!trace.labels.empty() && trace.labels.back().kind == Kind::time)
      finding.schedule.push_back({"(time has passed until here)", {}, std::to_string(time)});
    return finding;
  }

  const csp::Script& script;
};

}  // namespace

Finding describe(const csp::Script& script, const evidence::ProcessesEvidence& found) {
  Finding finding = std::visit(ProcessesDescriber{script}, found);
  finding.message.insert(0, std::visit([&](const auto& own) { return instance_words(script, own.instance); }, found));
  return finding;
}

Finding describe(const csp::Script& script, const evidence::CspSubject& subject, std::string_view named) {
  using Kind = evidence::CspSubject::Kind;
  Finding finding{.kind = "process", .message = fmt::format("the process {}", named), .role = Finding::Role::remark};
  if (subject.kind == Kind::assertion)
    finding.message = instance_words(script, subject.instance) + "the process of " +
                      assertion_name(script, script.assertions[subject.index]);
  if (subject.kind == Kind::definition) finding.message += script.definitions[subject.index].name;
  if (subject.kind != Kind::named) finding.message += "; --process names another";
  return finding;
}

std::string words_of(const csp::Script& script, const evidence::CspName& name) {
  if (name.definition.empty()) return name.position.line == 0 ? "…" : script.sources.text_of(name.position);
  std::vector<std::string> arguments;
  arguments.reserve(name.arguments.size());
  for (const evidence::CspValue& argument : name.arguments) arguments.push_back(csp::notation_of(script, argument));
  return arguments.empty() ? std::string(name.definition)
                           : fmt::format("{}({})", name.definition, fmt::join(arguments, ","));
}

std::string words_of(const csp::Script& script, const evidence::CspLabel& label) {
  if (!label.event) return "τ";
  const std::string event = csp::notation_of(script, *label.event);
  return label.is_hidden ? "(" + event + ")" : event;
}

std::optional<msg::Document> chart_of(const csp::Script& script, const evidence::ProcessesEvidence& found) {
  const auto* const counterexample = std::get_if<evidence::CspCounterexample>(&found);
  const auto* const violation = std::get_if<evidence::CspViolation>(&found);
  if (counterexample != nullptr && counterexample->scenario)
    return chart_of_scenario(script, *counterexample->scenario);
  if (violation != nullptr && violation->run && violation->scenario)
    return chart_of_scenario(script, *violation->scenario);
  return std::nullopt;
}

std::string assertion_name(const csp::Script& script, const csp::Assertion& assertion) {
  return fmt::format("{} {}", script.sources.text_of(assertion.position), assertion.text);
}

}  // namespace taut::write
