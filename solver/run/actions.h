// What the commands do with a model. Each fills in the report, returns the overall answer, and may throw.
#pragma once

#include "run/model.h"
#include "run/run.h"

namespace taut {

struct Job {
  const std::filesystem::path& name;
  std::string_view text;
  const Request& request;
  const Model& model;
  Control& control;
};

// Turns all that can go wrong in an analysis, bad input aside, into `unknown`.
Answer guarded(const std::function<Answer()>& analyse);

Answer do_check(const Job& job, Report& report);
Answer do_tighten(const Job& job, Report& report);
Answer do_explain(const Job& job, Report& report);
Answer do_sweep(const Job& job, Report& report);
Answer do_draw(const Job& job, Report& report);

}  // namespace taut
