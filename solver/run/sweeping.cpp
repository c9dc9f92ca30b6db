// `taut sweep`: the values of one constant for which a file's properties hold. The values are parallel tasks.
#include <fmt/format.h>

#include "run/actions.h"

namespace taut::run {
namespace {

class Sweep {
 public:
  explicit Sweep(const Job& job)
      : job_(job),
        name_(job.request.varied.substr(0, job.request.varied.find('='))),
        values_(text::values_listed(job.request.varied.substr(name_.size() + 1))),
        outcomes_(values_.size()) {}

  evidence::Answer run(write::Report& report) && {
    job_.control.plan(values_.size());
    job_.control.workers().for_each(values_.size(), [&](std::size_t index) {
      outcomes_[index] = outcome_of(check(index, false));
      job_.control.advance(1);
    });
    evidence::Answer all{Verdict::fails};
    for (std::size_t first = 0, last = 0; first < values_.size(); first = ++last) {
      const Outcome& outcome = outcomes_[first];
      while (last + 1 < values_.size() && outcomes_[last + 1] == outcome) ++last;
      all.evidence.push_back(describe(first, last));
      if (all.evidence.size() <= kMostWorstCases && outcome.verdict != Verdict::unknown)
        add_worst_case(first, last, all.evidence.back(), report);
      if (outcome.verdict == Verdict::unknown) all.reason = outcome.reason;
      if (outcome.verdict == Verdict::holds) all.verdict = outcome.verdict;
    }
    if (!all.reason.empty()) all.verdict = Verdict::unknown;
    return all;
  }

 private:
  static constexpr std::size_t kMostWorstCases = 40;

  struct Outcome {
    Verdict verdict = Verdict::holds;
    std::string reason{};  // the properties that fail, or why it is unknown

    friend bool operator==(const Outcome&, const Outcome&) = default;
  };

  [[nodiscard]] write::Report check(std::size_t index, bool shows_worst_cases) const {
    Request request = job_.request;
    request.defines[name_] = values_[index];
    request.settings.conflict_budget = 0;
    request.settings.shows_worst_cases = shows_worst_cases;
    const auto model = read_model(job_.name, job_.text, request.format, request.defines);
    write::Report own;
    own.in_seconds = model->sets() && model->sets()->bounds.scale.in_seconds();
    own.answer = do_check({job_.name, job_.text, request, *model, job_.control}, own);
    return own;
  }

  static Outcome outcome_of(const write::Report& report) {
    Outcome outcome{report.answer.verdict, report.answer.reason};
    for (const auto& [property, answer] : report.properties) {
      if (answer.verdict == Verdict::fails) outcome.reason += (outcome.reason.empty() ? "" : ", ") + property;
    }
    return outcome;
  }

  [[nodiscard]] evidence::Evidence describe(std::size_t first, std::size_t last) const {
    const auto& [verdict, reason] = outcomes_[first];
    const auto plain = [&](std::size_t index) {
      return decimal_text(text::Constants::value_of(values_[index]).value, -kTimeDigits);
    };
    const std::string range =
        first == last ? values_[first]
                      : fmt::format("{} to {} ({} values)", values_[first], values_[last], last - first + 1);
    return {.kind = "values",
            .message = fmt::format("{} = {}: {}{}", name_, range, to_string(verdict),
                                   reason.empty() ? "" : " (" + reason + ")"),
            .figures = {{"first", plain(first)}, {"last", plain(last)}, {"verdict", std::string(to_string(verdict))}}};
  }

  // The tightest requirement at the end of the run that borders on another outcome.
  void add_worst_case(std::size_t first, std::size_t last, evidence::Evidence& evidence, write::Report& report) const {
    const std::size_t index = first == 0 ? last : first;
    write::Report own = check(index, true);
    const auto judged = std::ranges::find(own.properties, "requirements", &write::Report::Property::name);
    if (judged == own.properties.end() || judged->answer.verdict != outcomes_[first].verdict) return;
    const auto worst = std::ranges::find(judged->answer.evidence, false, &evidence::Evidence::is_brief);
    if (worst == judged->answer.evidence.end()) return;
    report.in_seconds = own.in_seconds;
    worst->places.front().text += fmt::format("; with {} = {} it is {}", name_, values_[index], worst->message);
    worst->figures.merge(evidence.figures);
    worst->figures["at"] = worst->figures.at(first == 0 ? "last" : "first");
    worst->kind = std::move(evidence.kind);
    worst->message = std::move(evidence.message);
    worst->is_brief = true;
    evidence = std::move(*worst);
  }

  const Job& job_;
  std::string name_;
  std::vector<std::string> values_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

evidence::Answer do_sweep(const Job& job, write::Report& report) { return Sweep(job).run(report); }

}  // namespace taut::run
