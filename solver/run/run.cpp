#include "run/run.h"

#include <fmt/format.h>

#include "formats/files.h"
#include "formats/sets.h"
#include "run/model.h"

namespace taut {
namespace {

// Turns all that can go wrong in an analysis, bad input aside, into `unknown`.
template <class Analyse>
Answer guarded(Analyse analyse) {
  try {
    return analyse();
  } catch (const InputError&) {
    throw;
  } catch (const Undecided& undecided) {
    return Answer::unknown(undecided.what());
  } catch (const std::bad_alloc&) {
    return Answer::unknown("the system has no more memory");
  } catch (const std::exception& error) {
    return Answer::unknown(fmt::format("internal error: {}", error.what()));
  }
}

Answer check(const Model& model, const Request& request, Control& control, Report& report) {
  const std::vector<std::string> known = model.properties();
  for (const std::string& name : request.properties) {
    if (std::ranges::count(known, name) == 0) {
      throw InputError({},
                       fmt::format("this kind of file has no property {}; it has {}", name, fmt::join(known, ", ")));
    }
  }
  Answer overall;
  for (const std::string& name : request.properties.empty() ? model.usual_properties() : request.properties) {
    if (std::ranges::count(report.properties, name, &Report::Property::name) > 0) continue;
    report.properties.push_back({name, guarded([&] { return model.check(name, request.settings, control); })});
    const Answer& answer = report.properties.back().answer;
    overall.merge({answer.verdict, answer.reason});
  }
  if (overall.verdict != Verdict::unknown) overall.reason.clear();
  return overall;
}

Answer tighten(const Model& model, std::string_view text, const Request& request, Control& control, Report& report) {
  const Bounds& bounds = model.bounds();
  std::optional<Tightening> found;
  Answer answer = guarded([&] {
    found = model.tighten(request.settings, control);
    return std::move(found->answer);
  });
  if (!found) found = {{}, bounds.sets};
  report.constraints.emplace();
  for (std::size_t index = 0; index < model.written().size(); ++index) {
    const Written& item = model.written()[index];
    if (!item.is_listed()) continue;
    report.constraints->push_back(
        {item.position, item.name, bounds.scale.text(bounds.sets[index]), bounds.scale.text(found->values[index])});
  }
  if (answer.verdict == Verdict::fails) return answer;
  for (const auto& [from, to, values] : found->pairs) report.pairs.push_back({from, to, bounds.scale.text(values)});
  if (request.output) replace_file(*request.output, rewrite_sets(text, model.written(), bounds, found->values));
  return answer;
}

void refuse(Report& report, const InputError& error, std::string_view text) {
  report.answer = {Verdict::refused};
  report.constraints.reset();
  report.refusal = {{error.position, error.what()}, excerpt_at(text, error.position)};
}

}  // namespace

Report run_text(const std::filesystem::path& name, std::string_view text, const Request& request) {
  Report report{name.string()};
  Control control(request.resources);
  try {
    report.answer = guarded([&] {
      const auto model = read_model(name, text, request.format, request.defines);
      report.warnings = model->warnings();
      std::ranges::stable_sort(report.warnings, {}, &Remark::position);
      if (request.action == Action::check) return check(*model, request, control, report);
      if (request.action == Action::tighten) return tighten(*model, text, request, control, report);
      report.exported = model->exported();
      return Answer();
    });
  } catch (const InputError& error) {
    refuse(report, error, text);
  }
  report.statistics = control.statistics();
  report.threads = control.workers().allowed();
  if (control.workers().size() == 1) report.critical_path = control.workers().critical_path();
  if (request.resources.allowance == nullptr) report.idle = control.workers().idle();
  report.elapsed = control.workers().elapsed();
  return report;
}

Report run_file(const std::filesystem::path& path, const Request& request) {
  Report report{path.string()};
  try {
    return run_text(path, read_file(path), request);
  } catch (const InputError& error) {
    refuse(report, error, {});
  } catch (const std::bad_alloc&) {
    report.answer = Answer::unknown("the system has no more memory");
  }
  return report;
}

}  // namespace taut
