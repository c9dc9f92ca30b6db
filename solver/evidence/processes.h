// The evidence about the assertions of a CSP script. Its numbers are indices into the lists of the script.
#pragma once

#include <variant>

#include "evidence/answer.h"

namespace taut::evidence {

// A copy of a value or of a label, which outlives the search that made it.
struct CspValue {
  enum class Kind : std::uint8_t {
    integer,
    boolean,
    atom,
    tuple,
    sequence,
    set,
    dotted,
    function,  // neither of these two has its parts
    process,
    termination,
    time,  // one unit passes
  };

  Kind kind;
  bool has_more_items = false;  // a long list keeps only its first ones
  std::int64_t number = 0;
  std::vector<CspValue> items{};

  friend bool operator==(const CspValue&, const CspValue&) = default;
};

// The values of the variables of an assertion's `forall`. Empty if it has none.
using CspInstance = std::vector<std::pair<std::uint32_t, CspValue>>;

struct CspTrace {
  std::vector<CspValue> labels{};
  bool is_timed = false;
};

// What the script calls a process: a definition with its arguments, or else the place of its first prefix, or nothing.
struct CspName {
  std::string_view definition{};
  std::vector<CspValue> arguments{};
  Position position{};
};

struct CspLabel {
  std::optional<CspValue> event;  // none for a hidden step that is no event
  bool is_hidden = false;
};

// A run with its hidden steps, and with the components that take part in each step.
struct CspScenario {
  struct Step {
    CspLabel label;
    std::vector<std::uint32_t> components{};
  };

  std::vector<CspName> components{};
  std::vector<Step> steps{};
  bool is_timed = false;
};

struct CspCounterexample {
  enum class Kind : std::uint8_t {
    trace,  // the specification lacks the last event
    divergence,
    deadlock,
    nondeterminism,  // `labels` has the one that may happen or be refused
    refusal,         // `labels` are all that is offered
  };

  Kind kind;
  CspTrace trace;
  std::vector<CspValue> labels{};
  CspInstance instance{};
  std::optional<CspScenario> scenario{};
};

// Of a formula of CCTL.
struct CspViolation {
  std::optional<CspTrace> run{};      // none if it takes all runs to show it
  std::optional<std::size_t> loop{};  // from this time on the run repeats for ever
  CspInstance instance{};
  std::optional<CspScenario> scenario{};
};

struct CspMethod {
  enum class Kind : std::uint8_t {
    whole,     // the process itself was searched
    identity,  // with specifications for its components, the process is its own specification
    search,    // with those it was searched
  };

  Kind kind;
  std::vector<std::uint32_t> lines{};  // of the assertions whose specifications were tried, ascending
  CspInstance instance{};
};

// A formula follows from those of the parts.
struct CspConjunction {
  struct Share {
    std::size_t assertion;
    CspInstance instance;
    std::vector<std::uint32_t> conjuncts;  // that it serves, counted from 0
  };

  std::size_t conjuncts;
  std::vector<Share> shares{};
  CspInstance instance{};
};

struct CspRemark {
  enum class Kind : std::uint8_t { no_instance, denied_assertion_holds, is_false };

  Kind kind;
  CspInstance instance{};
};

// Why an assertion is refused: its search has met an error of the script.
struct CspFault {
  Remark error;
  CspInstance instance{};
};

using ProcessesEvidence = std::variant<CspCounterexample, CspViolation, CspMethod, CspConjunction, CspRemark, CspFault>;
using ProcessesAnswer = Answer<ProcessesEvidence>;

// The process whose states are counted or drawn.
struct CspSubject {
  enum class Kind : std::uint8_t { named, assertion, definition };

  Kind kind;
  std::size_t index = 0;
  CspInstance instance{};
};

struct CspCounts {
  std::uint64_t states = 0;
  std::uint64_t transitions = 0;
  std::uint64_t deadlocks = 0;

  friend bool operator==(const CspCounts&, const CspCounts&) = default;
};

struct CspState {
  std::vector<CspName> components;
  bool is_deadlock = false;
  std::vector<std::pair<CspLabel, std::uint32_t>> steps;
};

// The first is the start.
using CspStates = std::vector<CspState>;

}  // namespace taut::evidence
