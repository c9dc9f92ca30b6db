#include "write/diagnoses.h"

#include <fmt/format.h>

#include "write/reasons.h"

namespace taut::write {
namespace {

Position or_start(Position position) {
  return position.line == 0 ? Position{1, 1} : Position{position.line, std::max(position.column, 1U)};
}

// On one line, a finding must say what it is about.
std::string whole_message(const Finding& finding) {
  constexpr std::size_t kMostPlaces = 3;
  std::vector<std::string_view> places;
  for (const Remark& place : finding.places)
    places.push_back(places.size() < kMostPlaces ? std::string_view(place.text) : "…");
  places.resize(std::min(places.size(), kMostPlaces + 1));
  return places.empty() ? finding.message : fmt::format("{} ({})", finding.message, fmt::join(places, "; "));
}

void add_answer(const std::string& rule, const Answer& answer, std::vector<Diagnosis>& all) {
  using enum Diagnosis::Kind;
  const std::size_t before = all.size();
  for (const Finding& finding : answer.evidence) {
    const bool is_open = answer.verdict == Verdict::unknown || finding.kind == "undecided";
    if (is_fault(finding, answer))
      all.push_back(
          {is_open ? doubt : failure, rule, place_of(finding, answer), whole_message(finding), finding.places});
  }
  if (all.size() > before) return;
  if (answer.verdict == Verdict::fails) all.push_back({failure, rule, or_start(answer.position), "it does not hold"});
  if (answer.verdict == Verdict::unknown) all.push_back({doubt, rule, or_start(answer.position), answer.reason});
}

}  // namespace

bool is_fault(const Finding& finding, const Answer& answer) {
  return finding.role == Finding::Role::fault && (answer.verdict == Verdict::fails || finding.kind == "undecided");
}

Position place_of(const Finding& finding, const Answer& answer) {
  for (const Remark& place : finding.places) {
    if (place.position.line != 0) return or_start(place.position);
  }
  return or_start(answer.position);
}

std::string prefix_for(std::string_view file, Position position) {
  return fmt::format("{}:{}:{}: ", file, position.line, position.column);
}

std::vector<Remark> rejections_in(const Report& report) {
  const std::string_view cause = cause_of({Doubt::rejected});
  std::vector<Remark> all;
  bool has_overall = report.answer.cause == cause;
  for (const auto& [name, answer] : report.properties) {
    if (answer.cause != cause) continue;
    all.push_back({answer.position, fmt::format("{}: {}", name, answer.reason)});
    has_overall = has_overall && answer.reason != report.answer.reason;
  }
  if (has_overall) all.push_back({report.answer.position, report.answer.reason});
  return all;
}

std::vector<Diagnosis> diagnoses_of(const Report& report) {
  std::vector<Diagnosis> all;
  for (const Remark& warning : report.warnings)
    all.push_back({Diagnosis::Kind::warning, "warning", or_start(warning.position), warning.text});
  for (const Remark& rejection : rejections_in(report))
    all.push_back({Diagnosis::Kind::rejection, "rejected", or_start(rejection.position), rejection.text});
  if (report.refusal) {
    const Remark& cause = report.refusal->remark;
    all.push_back({Diagnosis::Kind::refusal, "refused", or_start(cause.position), cause.text});
    return all;
  }
  for (const auto& [name, answer] : report.properties) add_answer(name, answer, all);
  const auto has_verdict = [&](const Report::Property& own) { return own.answer.verdict == report.answer.verdict; };
  if (std::ranges::none_of(report.properties, has_verdict)) add_answer("file", report.answer, all);
  return all;
}

std::string to_brief_text(const Report& report) {
  std::string text;
  for (const auto& [kind, rule, position, message, places] : diagnoses_of(report)) {
    if (kind < Diagnosis::Kind::failure) continue;
    const char* const verdict = kind == Diagnosis::Kind::failure ? "fails" : "unknown";
    text += printable(fmt::format("{}{}: {}: {}", prefix_for(report.file, position), verdict, rule, message)) + '\n';
  }
  return text;
}

}  // namespace taut::write
