// From a path to a run with dates, which a checker replays on concrete clocks before anyone sees it.
#pragma once

#include "automata/checker/zone.h"
#include "automata/trail.h"

namespace taut::automata {

struct TimedRun {
  Path path;
  std::vector<Int128> dates;  // by transition
  int places = 0;             // decimal ones: a date counts in units of 10^-places
};

// The earliest dates. Transitions are put in the order of their dates.
TimedRun find_dates(const Tables& tables, Path path, Control& control);
// Each round of a loop in which time diverges has a tick, and two ticks are a unit apart. Wherever they fall, three
// rounds have two between their ends.
inline constexpr std::size_t kRoundsForAUnit = 3;
// Dates such that each so many steps, counted from the end, take a unit of time or more. Nothing if they cannot.
std::optional<TimedRun> find_slow_dates(const Tables& tables, Path path, std::size_t steps, std::size_t times,
                                        Control& control);

// What a run is said to show.
struct RunClaim {
  std::vector<std::string> labels{};  // that its last state has
  const Condition* at_end = nullptr;
  const Condition* premise = nullptr;  // holds at its first empty transition
  const Condition* kept = nullptr;     // from there on, or else from the start
  bool is_final = false;               // no wait leaves that, and time goes on for ever or no step is possible
  std::size_t loop = 0;                // so many steps before its end, it had the same locations and integers
  // Unless it is 0, the run ends with so many rounds of the loop, of which two begin in one region. What lies between
  // them can then repeat for ever.
  std::size_t rounds = 0;
  const LinearFormula* broken = nullptr;  // by the run that it stands for; between such rounds, time passes too
  std::optional<checker::QuantityBound> exceeded{};  // at its end
};

// Whether the run obeys the semantics, and the claim is true of it. It shares only the evaluator with the searches.
bool is_run_to(const System& system, const TimedRun& run, const RunClaim& claim, const Control& control);

// With dates, once the checker has accepted it. Throws Undecided if that rejects it.
evidence::AutomataRun checked_run(const Tables& tables, Path path, const RunClaim& claim, Control& control);

// The dates become `shift` decimal places smaller.
evidence::AutomataRun evidence_of(TimedRun run, int shift = 0);

}  // namespace taut::automata
