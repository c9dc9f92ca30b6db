#include "run/checking.h"

#include "draw/graphviz.h"
#include "text/files.h"

namespace taut::run {

std::optional<Reason> attempt(const std::function<void()>& analyse) {
  try {
    analyse();
    return std::nullopt;
  } catch (const InputError&) {
    throw;
  } catch (const Undecided& undecided) {
    return undecided.reason;
  } catch (const std::bad_alloc&) {
    return Reason{Doubt::no_memory};
  } catch (const std::exception& error) {
    return Reason{Doubt::internal_error, {}, error.what()};
  }
}

void add_property(std::string name, write::Answer answer, write::Report& report) {
  report.answer.include(answer);
  report.properties.push_back({std::move(name), std::move(answer)});
}

void deliver_picture(const Job& job, write::Report& report,
                     const std::function<std::string(const draw::PictureOptions&)>& draw) {
  try {
    report.exported = draw(draw::within_limits(job.request.picture, job.control));
  } catch (const Undecided&) {
    // The findings were for the picture, and would bury the reason why there is none.
    report.properties.clear();
    report.constraints.reset();
    throw;
  }
  report.answer = {};
  if (job.request.output) text::replace_file(*job.request.output, std::exchange(report.exported, {}));
}

}  // namespace taut::run
