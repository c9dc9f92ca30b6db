#include "run/actions.h"

#include <fmt/format.h>

#include "run/write_back.h"
#include "text/files.h"

namespace taut::run {
namespace {

void write_first_chart(const std::filesystem::path& path, write::Report& report) {
  for (const auto& [name, answer] : report.properties) {
    for (const evidence::Evidence& evidence : answer.evidence) {
      if (evidence.chart.empty()) continue;
      text::replace_file(path, evidence.chart);
      return;
    }
  }
  report.warnings.push_back({{}, "there is no run or trace, so no chart is written"});
}

// A bare `holds` would suggest that deadlines are met, even where none was looked at.
std::string summary_of(const Job& job, const write::Report& report, Verdict verdict) {
  const std::optional<tcsp::Naming> sets = job.model.sets();
  const auto judged = std::ranges::find(report.properties, "requirements", &write::Report::Property::name);
  if (judged == report.properties.end()) {
    if (!sets || verdict != Verdict::holds) return {};
    return std::ranges::any_of(sets->written, &Written::is_requirement) ? "its requirements were not asked for"
                                                                        : "no requirement is stated";
  }
  std::vector<std::string> parts;
  for (const auto& [name, answer] : report.properties) {
    if (answer.verdict == Verdict::fails && name != judged->name) parts.push_back("not " + name);
  }
  if (!judged->answer.summary.empty()) parts.push_back(judged->answer.summary);
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

evidence::Answer guarded(const std::function<evidence::Answer()>& analyse) {
  try {
    return analyse();
  } catch (const InputError&) {
    throw;
  } catch (const Undecided& undecided) {
    return evidence::Answer::unknown(undecided.what());
  } catch (const std::bad_alloc&) {
    return evidence::Answer::unknown("the system has no more memory");
  } catch (const std::exception& error) {
    return evidence::Answer::unknown(fmt::format("internal error: {}", error.what()));
  }
}

evidence::Answer do_check(const Job& job, write::Report& report) {
  const Request& request = job.request;
  const std::vector<std::string> known = job.model.properties();
  for (const std::string& name : request.properties) {
    const auto head = [](std::string_view property) {
      return property.substr(0, std::min(property.find(' '), property.size() - 1) + 1);
    };
    if (std::ranges::count(known, head(name), head) == 0) {
      throw InputError({}, fmt::format("this kind of file has no property {}; it has {}", name,
                                       known.empty() ? "its assertions" : fmt::to_string(fmt::join(known, ", "))));
    }
  }
  report.has_assertions = job.model.has_assertions();
  evidence::Answer overall;
  for (const std::string& name : request.properties.empty() ? job.model.usual_properties() : request.properties) {
    if (std::ranges::count(report.properties, name, &write::Report::Property::name) > 0) continue;
    report.properties.push_back({name, guarded([&] { return job.model.check(name, request.settings, job.control); })});
    const evidence::Answer& answer = report.properties.back().answer;
    overall.merge({answer.verdict, answer.reason});
  }
  if (overall.verdict != Verdict::unknown) overall.reason.clear();
  overall.summary = summary_of(job, report, overall.verdict);
  if (request.chart) write_first_chart(*request.chart, report);
  return overall;
}

evidence::Answer do_tighten(const Job& job, write::Report& report) {
  std::optional<evidence::Tightening> found;
  evidence::Answer answer = guarded([&] {
    found = job.model.tighten(job.request.settings, job.control);
    return std::move(found->answer);
  });
  const tcsp::Naming sets = job.model.sets().value();
  const Bounds& bounds = sets.bounds;
  if (!found) found = {{}, bounds.sets};
  report.constraints.emplace();
  for (std::size_t index = 0; index < sets.written.size(); ++index) {
    const Written& item = sets.written[index];
    if (!item.is_listed()) continue;
    report.constraints->push_back(
        {item.position, item.name, bounds.scale.text(bounds.sets[index]), bounds.scale.text(found->values[index])});
  }
  if (answer.verdict == Verdict::fails) return answer;
  for (const auto& [from, to, values] : found->pairs) report.pairs.push_back({from, to, bounds.scale.text(values)});
  if (job.request.output && job.request.action == Action::tighten)
    answer.merge(write_back(job, *found, answer.verdict));
  return answer;
}

evidence::Answer do_draw(const Job& job, write::Report& report) {
  const evidence::Answer answer = do_check(job, report);
  if (job.model.sets()) {
    // What a failure to tighten has to say, the check has said.
    if (do_tighten(job, report).verdict != Verdict::holds) report.constraints.reset();
    const auto has_schedule = [](const write::Report::Property& property) {
      return std::ranges::any_of(property.answer.evidence,
                                 [](const evidence::Evidence& item) { return !item.schedule.empty(); });
    };
    if (job.request.picture.to_scale && std::ranges::none_of(report.properties, has_schedule) &&
        std::ranges::count(job.model.properties(), "weakly-consistent") > 0) {
      report.properties.push_back(
          {"weakly-consistent", job.model.check("weakly-consistent", job.request.settings, job.control)});
    }
  }
  report.answer = answer;
  try {
    report.exported = job.model.picture(report, draw::within_limits(job.request.picture, job.control));
  } catch (const Undecided& undecided) {
    // The findings were for the picture, and would bury the reason why there is none.
    report.properties.clear();
    report.constraints.reset();
    return evidence::Answer::unknown(undecided.what());
  }
  if (job.request.output) text::replace_file(*job.request.output, std::exchange(report.exported, {}));
  return {};
}

}  // namespace taut::run
