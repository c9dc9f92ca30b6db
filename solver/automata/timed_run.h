// From a path to a run with dates, which a checker replays on concrete clocks before anyone sees it.
#pragma once

#include "automata/zone_search.h"

namespace taut::automata {

struct TimedRun {
  Path path;
  std::vector<Int128> dates;  // by transition
  int places = 0;             // decimal ones: a date counts in units of 10^-places
};

// The earliest dates. Transitions are put in the order of their dates, so those of different processes may come in any
// order if the path ends in a state that all can be in at once, no integer or clock is shared, and none stops time.
TimedRun find_dates(const Tables& tables, Path path, bool is_local, Control& control);

// Whether the run obeys the semantics and ends in a state with these labels. It shares only the evaluator with the
// searches.
bool is_run_to(const System& system, const TimedRun& run, const std::vector<std::string>& labels, Work budget);

// The dates become `shift` decimal places smaller.
evidence::AutomataRun evidence_of(TimedRun run, int shift = 0);

}  // namespace taut::automata
