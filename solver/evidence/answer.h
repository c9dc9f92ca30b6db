// What an analysis hands back: a verdict, and the evidence for it. Times are exact decimal text.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/verdict.h"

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

struct Answer {
  Verdict verdict = Verdict::holds;
  std::string reason{};  // of `unknown`
  std::vector<Evidence> evidence{};
  std::string summary{};  // of the requirements: how many, and the least margin

  static Answer unknown(std::string reason) { return {Verdict::unknown, std::move(reason)}; }
  static Answer with(Verdict verdict, Evidence evidence) {
    Answer answer{verdict};
    answer.evidence.push_back(std::move(evidence));
    return answer;
  }

  // Adds the answer for another part of the same file.
  void merge(Answer other) {
    verdict = worse(verdict, other.verdict);
    if (reason.empty()) reason = std::move(other.reason);
    std::ranges::move(other.evidence, std::back_inserter(evidence));
  }
};

// The values of two points' difference, for `--all-pairs`.
struct PairValues {
  std::string from;
  std::string to;
  IntervalSet values;
};

// The values of each `default` set, by the event that uses it.
using UseValues = std::map<std::pair<Position, std::uint32_t>, IntervalSet>;

// With `holds` the values are exact, and with `unknown` they are supersets.
struct Tightening {
  Answer answer;
  std::vector<IntervalSet> values;  // by WrittenId
  std::vector<PairValues> pairs{};
  UseValues uses{};
};

// A conflict among these written sets, in the order of the file and each once.
Evidence conflict_among(std::vector<WrittenId> members, const std::vector<Written>& written, bool irreducible);

}  // namespace taut::evidence
