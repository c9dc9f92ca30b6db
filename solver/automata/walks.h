// Random walks over zones, which find many a goal that lies too deep for the search of all states.
//
// A walk stores no zone but its last. Each has habits of its own: how much it cares to come nearer to the goal, which
// edges and processes it likes, and whether it shuns what it has done before. Such a swarm finds what one even
// distribution misses. (Holzmann, Joshi and Groce, "Swarm Verification Techniques", 2011.)
//
// Its steps are those of the search, so what it finds is as real. That it finds nothing says nothing.
#pragma once

#include <deque>

#include "automata/goal.h"

namespace taut::automata {

// The walks towards one goal. Each is seeded by its number.
class Walks {
 public:
  Walks(const Tables& tables, Goal& goal, Control& control) : tables_(tables), goal_(goal), control_(control) {}

  // Makes further walks on all threads, until that work is done. Returns where one has met the goal, if any has. That
  // visit lasts as long as this object. A step in error ends its walk, and a limit of size or work ends them all.
  // Neither is reported.
  const Visit* seek(Work allowance);

 private:
  const Tables& tables_;
  Goal& goal_;
  Control& control_;
  std::atomic<std::uint64_t> begun_ = 0;
  std::atomic<bool> is_over_ = false;
  std::deque<Visit> found_;
};

// What it costs to make a successor with so many points in its zone. Walks and the search are measured alike by it.
inline Work successor_cost(const Tables& tables, std::size_t points) {
  return 20 + (tables.members.size() / 2) + (points * points / 8);
}

}  // namespace taut::automata
