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
};

// The values of the variables of an assertion's `forall`. Empty if it has none.
using CspInstance = std::vector<std::pair<std::uint32_t, CspValue>>;

struct CspTrace {
  std::vector<CspValue> labels{};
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
};

// Of a formula of CCTL.
struct CspViolation {
  std::optional<CspTrace> run{};      // none if it takes all runs to show it
  std::optional<std::size_t> loop{};  // from this time on the run repeats for ever
  CspInstance instance{};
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

struct CspRemark {
  enum class Kind : std::uint8_t { no_instance, denied_assertion_holds };

  Kind kind;
  CspInstance instance{};
};

using ProcessesEvidence = std::variant<CspCounterexample, CspViolation, CspMethod, CspRemark>;
using ProcessesAnswer = Answer<ProcessesEvidence>;

}  // namespace taut::evidence
