// TRANSITIONAL
#pragma once

#include <map>

#include "evidence/answer.h"

namespace taut::evidence {

struct Moment {
  std::string name;
  Position position;
  std::string time;
};

// A path as pictures need it: the number of a root diagram, and nodes of its flat graph.
struct Itinerary {
  std::uint32_t root = 0;
  std::vector<std::uint32_t> nodes{};
  bool is_interleaved = true;  // whether that graph has each `par` multiplied out
};

struct Evidence {
  std::string kind;
  std::string message;
  std::string path{};            // through a graph, such as "A (B C)×12 D"
  std::vector<Remark> places{};  // what the message is about
  std::vector<Moment> schedule{};
  std::optional<bool> irreducible{};             // of a conflict: whether each member was shown to be needed
  std::string sum{};                             // of bounds, as people would write it down
  std::map<std::string, std::string> figures{};  // exact times, such as "margin"
  Itinerary itinerary{};
  std::vector<std::string> trace{};               // steps without times
  std::vector<std::vector<std::string>> steps{};  // the logical clocks that tick in each
  std::string chart{};                            // the trace or the schedule, in Z.120
  bool is_brief = false;                          // text leaves its schedule out, unless all is asked for
};

using OldAnswer = Answer<Evidence>;

}  // namespace taut::evidence
