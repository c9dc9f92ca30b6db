// The spellings of a suite's results. Each says so if the suite is not complete.
#pragma once

#include "batch/results.h"
#include "text/files.h"

namespace taut::batch {

// Without `whole`, long lists are cut short.
std::string summary_of(const Results& results, bool whole);
// One line for each problem that a plan lists.
void write_json(const Results& results, const text::Append& write);
void write_csv(const Results& results, const text::Append& write);
void write_junit(const Results& results, const text::Append& write);
void write_html(const Results& results, const text::Append& write);

// Why a problem does not hold, in a line.
std::string gist_of(const Result& result, const write::Report& report);
// Each with its place.
std::vector<std::string> warnings_of(const write::Report& report);
// As `check` or `tighten` would print it.
std::string details_of(const write::Report& report);

}  // namespace taut::batch
