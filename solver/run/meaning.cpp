#include "run/meaning.h"

#include <fmt/format.h>

#include <set>

#include "run/actions.h"

namespace taut::run {
namespace {

bool has_requirements(const Model& model) { return std::ranges::count(model.usual_properties(), "requirements") > 0; }

// A race or a worst case, in words that do not depend on where it stands in its file. Empty for other evidence.
std::string claim_of(const evidence::Evidence& evidence) {
  if (evidence.kind == "race") {
    std::vector<std::string_view> events;
    for (const Remark& place : evidence.places) events.emplace_back(place.text);
    return fmt::format("the race of {}", fmt::join(events, " with "));
  }
  std::string figures;
  for (const char* name : {"worst", "margin"}) {
    if (const auto figure = evidence.figures.find(name); figure != evidence.figures.end())
      figures += fmt::format(", {} {}", name, figure->second);
  }
  if (figures.empty() && evidence.kind != "met" && evidence.kind != "violated") return {};
  return fmt::format("a requirement's result ({}{})", evidence.kind, figures);
}

// The first claim that `one` makes more often than `other`.
std::optional<Remark> claim_beyond(const evidence::Answer& one, const evidence::Answer& other) {
  std::multiset<std::string> claims;
  for (const evidence::Evidence& evidence : other.evidence) claims.insert(claim_of(evidence));
  for (const evidence::Evidence& evidence : one.evidence) {
    const std::string claim = claim_of(evidence);
    if (claim.empty() || !claims.extract(claim).empty()) continue;
    return Remark{evidence.places.empty() ? Position() : evidence.places.front().position, claim};
  }
  return std::nullopt;
}

std::optional<Remark> change_between(const std::string& property, const evidence::Answer& before,
                                     const evidence::Answer& after) {
  if (const std::optional<Remark> lost = claim_beyond(before, after))
    return Remark{lost->position, "it would not keep " + lost->text};
  if (const std::optional<Remark> added = claim_beyond(after, before)) return Remark{{}, "it would add " + added->text};
  if (before.verdict == after.verdict) return std::nullopt;
  return Remark{
      {}, fmt::format("`{}` would turn from {} to {}", property, to_string(before.verdict), to_string(after.verdict))};
}

}  // namespace

Meaning::Meaning(const Model& model, const explain::Settings& settings, Control& control)
    : model_(model),
      settings_{.method = settings.method, .shows_worst_cases = false, .depth = settings.depth},
      control_(control),
      has_requirements_(has_requirements(model)) {}

evidence::Answer Meaning::ask(const Model& model, const std::string& property) {
  evidence::Answer answer = guarded([&] { return model.check(property, settings_, control_); });
  control_.check();
  return answer;
}

const evidence::Answer& Meaning::own_answer(const std::string& property) {
  if (!answers_.contains(property)) answers_.emplace(property, ask(model_, property));
  return answers_.at(property);
}

std::optional<std::vector<IntervalSet>> Meaning::causal_values() {
  auto values = model_.causal_values(settings_, control_);
  control_.check();
  return values;
}

std::optional<Remark> Meaning::change_of_answers(const Model& other) {
  std::vector<std::string> properties{"consistent"};
  if (has_requirements_) properties.emplace_back("requirements");
  for (const std::string& property : properties) {
    if (auto change = change_between(property, own_answer(property), ask(other, property))) return change;
  }
  // A set that had no upper end may get one, which the stated times must then fit.
  if (!has_requirements_ && has_requirements(other) && ask(other, "requirements").verdict != Verdict::holds)
    return Remark{{}, "it would add a requirement that does not hold"};
  return std::nullopt;
}

std::optional<Remark> Meaning::change_of_races(const Model& other) {
  if (std::ranges::count(model_.properties(), "race-free") == 0) return std::nullopt;
  return change_between("race-free", own_answer("race-free"), ask(other, "race-free"));
}

std::optional<Remark> Meaning::change_of_values(const Model& other, const std::vector<IntervalSet>& values) {
  std::vector<IntervalSet> now;
  const evidence::Answer answer = guarded([&] {
    evidence::Tightening again = other.tighten(settings_, control_);
    now = std::move(again.values);
    return again.answer;
  });
  control_.check();
  if (answer.verdict == Verdict::fails) return Remark{{}, "it would have no timing"};
  if (answer.verdict != Verdict::holds) return Remark{{}, "its values would be unknown: " + answer.reason};
  const tcsp::Naming sets = model_.sets().value();
  const Scale& scale = other.sets().value().bounds.scale;
  for (std::size_t id = 0; id < values.size(); ++id) {
    const Written& item = sets.written[id];
    if (!item.is_listed() || scale.text(now[id]) == sets.bounds.scale.text(values[id])) continue;
    return Remark{item.position, fmt::format("{} would take {} in place of {}", item.name, scale.readable(now[id]),
                                             sets.bounds.scale.readable(values[id]))};
  }
  return std::nullopt;
}

}  // namespace taut::run
