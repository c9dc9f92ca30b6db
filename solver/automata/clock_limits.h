// For each location, the largest constants with which each clock can be compared before it is next reset. A clock
// without any is inactive there, and zones leave it out.
//
// This is sound because a clock's value reaches the future only through comparisons. The constants are passed back
// over each edge that does not surely reset the clock, and from a copy to its source, until nothing changes. So they
// are no smaller than any that a run from the location meets, and a larger constant only makes extrapolation finer.
// An inactive clock is reset before it is read, so states that differ only in it have the same runs (Behrmann, Bouyer,
// Fleury and Larsen, "Static Guard Analysis in Timed Automata Verification", 2003).
#pragma once

#include "automata/system.h"
#include "dbm/clock_zone.h"

namespace taut::automata {

struct ActiveClock {
  std::uint32_t clock;
  dbm::ClockLimits limits;
};

struct StaticLimits {
  explicit StaticLimits(const System& system);

  std::vector<std::vector<std::vector<ActiveClock>>> active;  // by process and location
  std::int64_t largest = 0;
};

// Calls `visit` for each statement, those inside others included.
template <class Visit>
void for_each_statement(const std::vector<Statement>& statements, const Visit& visit) {
  for (const Statement& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

}  // namespace taut::automata
