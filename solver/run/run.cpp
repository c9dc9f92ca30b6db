#include "run/run.h"

#include <fmt/format.h>
#include "run/checking.h"
#include "run/defines.h"
#include "run/formats.h"
#include "run/options.h"
#include "text/files.h"

namespace taut::run {
namespace {

void require_on_menu(const Request& request, const Menu& menu) {
  const auto head = [](std::string_view property) {
    return property.substr(0, std::min(property.find(' '), property.size() - 1) + 1);
  };
  for (const std::string& name : request.properties) {
    if (std::ranges::count(menu.properties, head(name), head) > 0) continue;
    throw InputError(
        {}, fmt::format("this kind of file has no property {}; it has {}", name,
                        menu.properties.empty() ? "its assertions" : fmt::to_string(fmt::join(menu.properties, ", "))));
  }
  if (!request.method.empty() && std::ranges::count(menu.methods, request.method) == 0)
    throw InputError({}, "this kind of file has no method " + request.method);
}

void carry_out(const Job& job, write::Report& report) {
  const Request& request = job.request;
  const Format& format = format_of(job.name, request.format);
  const text::Defines defines = defines_of(request);
  const std::unique_ptr<Model> model = format.read(job.text, defines);
  require_mentions(request, defines, model->warnings());
  report.warnings = model->warnings();
  std::ranges::copy(request.warnings, std::back_inserter(report.warnings));
  std::ranges::stable_sort(report.warnings, {}, &Remark::position);
  report.counts = model->counts();
  report.in_seconds = model->has_units();
  require_on_menu(request, format.kind->menu());
  std::invoke(request.action->carry_out, *model, job, report);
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
    if (const auto doubt = attempt([&] { carry_out({name, text, request, control}, report); }))
      report.answer = write::Answer::unknown(*doubt);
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
    report.answer = write::Answer::unknown({Doubt::no_memory});
  }
  return report;
}

}  // namespace taut::run
