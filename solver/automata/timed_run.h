// From a path to a run with dates, which a checker replays on concrete clocks before anyone sees it.
#pragma once

#include "automata/zone_search.h"
#include "evidence/untyped.h"

namespace taut::automata {

// Dates count in 1/`per_unit` of a unit of time.
struct TimedRun {
  Path path;
  std::vector<Int128> dates;  // by transition
  int places = 0;             // `per_unit` is 10 to this power
};

// The earliest dates. Transitions are put in the order of their dates, so those of different processes may come in any
// order if the path ends in a state that all can be in at once, no integer or clock is shared, and none stops time.
TimedRun find_dates(const Tables& tables, Path path, bool is_local, Control& control);

// Whether the run obeys the semantics and ends in a state with these labels. It shares only the evaluator with the
// searches.
bool is_run_to(const System& system, const TimedRun& run, const std::vector<std::string>& labels);

// The run's steps with their dates, and as a Z.120 chart. Dates are shown `shift` decimal places smaller.
evidence::Evidence show_run(const System& system, const TimedRun& run, std::string message, int shift = 0);

// "t2", or "appr/appr1" where the members of a sync have different events.
std::string name_of(const System& system, const Transition& transition);

}  // namespace taut::automata
