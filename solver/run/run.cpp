#include "run/run.h"

#include "run/actions.h"
#include "run/defines.h"
#include "run/options.h"
#include "text/files.h"

namespace taut::run {
namespace {

evidence::Answer act(const Job& job, write::Report& report) {
  if (const tcsp::Method method = job.request.settings.method;
      method != tcsp::Method::learning && std::ranges::count(job.model.methods(), method) == 0)
    throw InputError({}, "this kind of file has no method " + std::string(name_of(method)));
  switch (job.request.action) {
    case Action::check:
      return do_check(job, report);
    case Action::tighten:
      return do_tighten(job, report);
    case Action::explain:
      return do_explain(job, report);
    case Action::sweep:
      return do_sweep(job, report);
    case Action::draw:
      return do_draw(job, report);
    case Action::export_smtlib:
      report.exported = job.model.exported();
      return {};
    default:
      return job.model.act(job, report);
  }
}

void refuse(write::Report& report, const InputError& error, std::string_view text) {
  report.answer = {Verdict::refused};
  report.constraints.reset();
  report.counts.clear();
  report.refusal = {{error.position, error.what()}, write::excerpt_at(text, error.position)};
}

}  // namespace

write::Report run_text(const std::filesystem::path& name, std::string_view text, const Request& request) {
  write::Report report{name.string()};
  if (const std::string question = describe_question(request); !question.empty()) report.options = question.substr(1);
  Control control(request.resources);
  try {
    report.answer = guarded([&] {
      const text::Defines defines = defines_of(request);
      const auto model = read_model(name, text, request.format, defines);
      require_mentions(request, defines, model->warnings());
      report.warnings = model->warnings();
      report.counts = model->counts();
      std::ranges::stable_sort(report.warnings, {}, &Remark::position);
      if (const std::optional<tcsp::Naming> sets = model->sets()) report.in_seconds = sets->bounds.scale.in_seconds();
      return act({name, text, request, *model, control}, report);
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

write::Report run_file(const std::filesystem::path& path, const Request& request) {
  write::Report report{path.string()};
  try {
    return run_text(path, text::read_file(path), request);
  } catch (const InputError& error) {
    refuse(report, error, {});
  } catch (const std::bad_alloc&) {
    report.answer = evidence::Answer::unknown("the system has no more memory");
  }
  return report;
}

}  // namespace taut::run
