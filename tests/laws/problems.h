// Random problems as lists of small items, which RapidCheck shrinks to the fewest that break a law.
#pragma once

#include <rapidcheck.h>

#include <string>
#include <vector>

namespace taut::test {

// How a problem is spelled. None of it may change a verdict.
struct Spelling {
  std::string stem = "p";    // of the names
  bool counts_down = false;  // so that the names sort the other way round
  int constant = 5;          // the value of K, which some sets use
};

// A line of a network, a message or frame of a diagram, or a transition of a machine.
struct Item {
  int kind;
  int from;
  int to;
  int low;
  int width;
  int variant;
};
using Items = std::vector<Item>;

std::ostream& operator<<(std::ostream& stream, const Item& item);
// At least one.
rc::Gen<Items> some_items();

std::string network_of(const Items& items, const Spelling& spelling = {});
// In Mermaid, with a deadline from its first message to its last. Without frames it is a basic chart.
std::string diagram_of(const Items& items, const Spelling& spelling = {}, bool has_frames = true);
std::string machines_of(const Items& items, const Spelling& spelling = {});
std::string processes_of(const Items& items, const Spelling& spelling = {});

}  // namespace taut::test
