// The evidence about a network of timed automata. Its numbers are indices into the lists of the network.
#pragma once

#include <variant>

#include "evidence/answer.h"

namespace taut::evidence {

// Why a step cannot be carried out.
struct StepFault {
  enum class Kind : std::uint8_t {
    division_by_zero,
    bad_subscript,   // `value` is outside an array of `size` elements
    out_of_range,    // `value` is stored in the integers `array`
    negative_clock,  // a clock is given `value`
    empty_array,     // a local one
    beyond_limit,
  };

  Kind kind;
  Position position;
  std::int64_t value = 0;
  std::size_t size = 0;
  std::uint32_t array = 0;
  const Limit* limit = nullptr;
};

// What keeps a network from being unfolded.
struct UnfoldingObstacle {
  enum class Kind : std::uint8_t { urgent_location, committed_location, weak_sync, shared_integer, shared_clock };

  Kind kind;
  Position position;
  std::uint32_t index = 0;    // of the location, or of the shared array
  std::uint32_t process = 0;  // of the location
};

struct DatedTransition {
  std::vector<std::uint32_t> edges;  // that fire together
  Time date;
};
// From an initial state on. The checker has replayed it.
using AutomataRun = std::vector<DatedTransition>;

struct RunToLabels {
  AutomataRun run;
  std::vector<std::string> labels;  // as the question has them
};

struct RunToFault {
  AutomataRun run;
  StepFault fault;
};

// For events of a prefix.
struct RunWithEvents {
  AutomataRun run;
};
enum class NoRunWithEvents : std::uint8_t { two_dates, in_conflict, unreachable };

struct ReachabilityMethod {
  bool is_unfolding;
  std::optional<UnfoldingObstacle> obstacle{};  // unless zones were asked for
};

using AutomataEvidence = std::variant<RunToLabels, RunToFault, RunWithEvents, NoRunWithEvents, ReachabilityMethod>;
using AutomataAnswer = Answer<AutomataEvidence>;

}  // namespace taut::evidence
