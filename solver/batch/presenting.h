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

// Such as "13 problems solved: 12 hold, 1 fails".
std::string tally_of(const Results& results);
// A list for each kind of change, with an empty line above it.
std::string text_of_changes(std::span<const ChangedProblem> problems, bool whole);
// It claims no more than was compared.
std::string words_for_no_change(const Comparison& comparison);
// Why a problem does not hold, in a line.
std::string gist_of(const Result& result, const write::Report& report);
// Each with its place.
std::vector<std::string> warnings_of(const write::Report& report);
// As `check` or `tighten` would print it.
std::string details_of(const write::Report& report);

}  // namespace taut::batch
