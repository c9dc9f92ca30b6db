// What the commands do with a model. Each fills in the report, returns the overall answer, and may throw.
#pragma once

#include "run/model.h"
#include "run/run.h"

namespace taut::run {

struct Job {
  const std::filesystem::path& name;
  std::string_view text;
  const Request& request;
  const Model& model;
  Control& control;
};

// Turns all that can go wrong in an analysis, bad input aside, into `unknown`.
evidence::Answer guarded(const std::function<evidence::Answer()>& analyse);

evidence::Answer do_check(const Job& job, write::Report& report);
evidence::Answer do_tighten(const Job& job, write::Report& report);
evidence::Answer do_explain(const Job& job, write::Report& report);
evidence::Answer do_sweep(const Job& job, write::Report& report);
evidence::Answer do_draw(const Job& job, write::Report& report);

}  // namespace taut::run
