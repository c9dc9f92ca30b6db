// `taut sweep`: the values of one constant for which a file's properties hold. The values are parallel tasks.
#include <fmt/format.h>

#include "run/actions.h"

namespace taut {

Answer do_sweep(const Job& job, Report& /*report*/) {
  const std::size_t sign = job.request.varied.find('=');
  const std::string name = job.request.varied.substr(0, sign);
  const std::vector<std::string> values = values_listed(job.request.varied.substr(sign + 1));
  std::vector<Answer> answers(values.size());
  job.control.plan(values.size());
  job.control.workers().for_each(values.size(), [&](std::size_t index) {
    Request request = job.request;
    request.defines[name] = values[index];
    request.settings.conflict_budget = 0;
    const auto model = read_model(job.name, job.text, request.format, request.defines);
    Report own;
    answers[index] = do_check({job.name, job.text, request, *model, job.control}, own);
    for (const auto& [property, answer] : own.properties) {
      std::string& reason = answers[index].reason;
      if (answer.verdict == Verdict::fails) reason += (reason.empty() ? "" : ", ") + property;
    }
    job.control.advance(1);
  });

  Answer all{Verdict::fails};
  for (std::size_t first = 0, last = 0; first < values.size(); first = ++last) {
    const auto& [verdict, reason, evidence] = answers[first];
    while (last + 1 < values.size() && answers[last + 1].verdict == verdict && answers[last + 1].reason == reason)
      ++last;
    const auto plain = [&](std::size_t index) {
      return decimal_text(Constants::value_of(values[index]).value, -kTimeDigits);
    };
    const std::string range = first == last
                                  ? values[first]
                                  : fmt::format("{} to {} ({} values)", values[first], values[last], last - first + 1);
    all.evidence.push_back(
        {.kind = "values",
         .message =
             fmt::format("{} = {}: {}{}", name, range, to_string(verdict), reason.empty() ? "" : " (" + reason + ")"),
         .figures = {{"first", plain(first)}, {"last", plain(last)}, {"verdict", std::string(to_string(verdict))}}});
    if (verdict == Verdict::unknown) all.reason = reason;
    if (verdict == Verdict::holds) all.verdict = verdict;
  }
  if (!all.reason.empty()) all.verdict = Verdict::unknown;
  return all;
}

}  // namespace taut
