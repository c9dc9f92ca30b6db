#include "api/result.h"

#include "write/diagnoses.h"

namespace taut::inline v1::api {
namespace {

Place place_of(const Remark& remark) { return {remark.position.line, remark.position.column, remark.text}; }

void add_evidence(const std::string& property, const write::Answer& answer, Result& result) {
  for (const write::Finding& evidence : answer.evidence) {
    Result::Evidence shown{property, evidence.kind, evidence.message, evidence.path,  {},
                           {},       evidence.sum,  evidence.figures, evidence.trace, evidence.steps};
    std::ranges::transform(evidence.places, std::back_inserter(shown.places), place_of);
    for (const write::Moment& moment : evidence.schedule) shown.schedule.emplace_back(moment.name, moment.time);
    result.evidence.push_back(std::move(shown));
  }
}

}  // namespace

Result result_of(write::Report report, write::TextOptions text_options) {
  Result result;
  result.verdict = report.answer.verdict;
  result.reason = place_of(report.refusal ? report.refusal->remark : Remark{{}, report.answer.reason});
  result.cause = report.answer.cause;
  result.rejected = !write::rejections_in(report).empty();
  result.verified = report.answer.is_verified && !result.rejected;
  std::ranges::transform(report.warnings, std::back_inserter(result.warnings), place_of);
  add_evidence("", report.answer, result);
  for (const auto& [name, answer] : report.properties) {
    result.properties[name] = answer.verdict;
    add_evidence(name, answer, result);
  }
  if (report.constraints) {
    for (const write::Report::Constraint& own : *report.constraints)
      result.constraints.push_back({place_of({own.position, own.name}), own.given, own.tight});
  }
  for (const auto& [from, to, tight] : report.pairs) result.pairs.push_back({from, to, tight});
  result.text = write::to_diagnostics(report) + write::to_text(report, text_options);
  result.json = write::to_json(report);
  result.in_seconds = report.in_seconds;
  result.summary = report.answer.summary;
  result.counts = std::move(report.counts);
  result.product = std::move(report.exported);
  return result;
}

}  // namespace taut::inline v1::api
