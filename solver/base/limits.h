// Every fixed limit of size and nesting, listed once. docs/limits.md shows this table, and a test holds it to it.
//
// A limit here is one that no option moves. How long a search may go on is a matter of work.h.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "base/reason.h"

namespace taut::inline base {

struct Limit {
  enum class Beyond : std::uint8_t { refused, unknown };

  std::string_view name;  // as JSON has it
  std::uint64_t most;
  Beyond beyond;
  std::string_view rule;  // with `{}` for the number

  void check(std::uint64_t count, Position where = {}) const {
    if (count > most) [[unlikely]]
      exceed(where);
  }
  // Throws InputError or Undecided, as `beyond` says.
  [[noreturn]] void exceed(Position where = {}) const;
  [[nodiscard]] std::string message() const;
};

inline constexpr auto kLimits = [] {
  using enum Limit::Beyond;
  constexpr std::uint64_t kOne = 1;
  return std::to_array<Limit>({
      {"file-size", kOne << 30, refused, "a file, or one SMT-LIB command, has at most {} bytes"},
      {"digits", 18, refused, "a number has at most {} digits on either side of the point"},
      {"fraction", 38, refused, "within an expression, a fraction has at most {} digits above and below its bar"},
      {"formula", 2000, refused, "with its constants spelled out, an expression of `round` has at most {} operations"},
      {"number-size", kOne << 60, refused, "a number is below {} of its file's finest step"},
      {"sum-size", kOne << 60, unknown, "a sum of times must stay below {} of the finest step"},
      {"nesting", 200, refused, "brackets, frames and documents nest at most {} deep"},
      {"expression-nesting", 1000, refused, "an expression nests at most {} deep"},
      {"expression-height", 3000, refused, "an expression has at most {} operators on top of each other"},
      {"whole-number", (kOne << 31) - 1, refused, "a whole number of automata, machines, clocks or CSP is at most {}"},
      {"sweep", 1'000'000, refused, "a sweep has at most {} values"},
      {"all-pairs", 2000, refused, "--all-pairs takes at most {} points"},
      {"proof-digits", 100'000, refused, "a number in a proof has at most {} digits"},
      {"backtracking", 4096, unknown, "backtracking takes at most {} points"},
      {"path-consistency", 1024, unknown, "path consistency takes at most {} points"},

      {"participants", 1000, refused, "a diagram has at most {} participants"},
      {"macro-steps", 10'000'000, refused, "PlantUML's preprocessor takes at most {} lines and calls in a file"},
      {"macro-text", kOne << 28, refused, "PlantUML's preprocessor includes and makes at most {} bytes in a file"},
      {"reference-nesting", 800, unknown, "references nest at most {} deep"},
      {"graph-nodes", 500'000, unknown,
       "with references expanded and counted loops unrolled, a graph has at most {} nodes"},
      {"own-rounds", 10'000, unknown, "at most {} rounds of a loop have times of their own"},
      {"retry-ranges", 1000, unknown,
       "where their gaps matter, the waits of a `retry` add up to at most {} separate ranges"},
      {"graph-locations", 1'000'000, unknown, "a graph has at most {} combinations of a node and open timers or spans"},
      {"par-runs", 256, unknown, "where a `par` is multiplied out, it has at most {} runs"},
      {"par-size", 2'000'000, unknown, "where a `par` is multiplied out, its runs have at most {} events in all"},
      {"span-paths", 20'000'000, unknown, "following the paths between a constraint's ends takes at most {} steps"},
      {"race-pairs", 1'000'000, unknown, "a chart has at most {} pairs of events that may race"},
      {"projected-nodes", 100'000, unknown, "a projected machine has at most {} nodes"},
      {"projected-coregion", 16, unknown, "a coregion that is projected has at most {} events"},

      {"solved-constants", 3, refused, "`solve` takes at most {} constants"},
      {"solved-counts", 10'000, unknown, "`solve` tries at most {} counts one by one"},
      {"log-row", kOne << 24, refused, "a row of a log has at most {} bytes"},
      {"log-nesting", 200, refused, "the JSON of a log nests at most {} deep"},
      {"log-readings", 100'000, unknown, "the rows of one conversation fit a diagram in at most {} ways at once"},
      {"simulated-runs", 1'000'000'000, refused, "a simulation has at most {} runs"},
      {"simulated-events", 100'000'000, unknown, "one run of a simulation has at most {} events"},

      {"smt-nesting", 1'000'000, refused, "brackets nest at most {} deep"},
      {"smt-calls", 1'000'000, refused, "one term expands at most {} calls"},
      {"smt-cases", 100'000, refused, "the `ite`s of one number make at most {} cases"},
      {"smt-distinct", 2000, refused, "`distinct` takes at most {} operands"},
      {"smt-digits", 2000, refused, "a number has at most {} digits above and below its fraction bar"},
      {"smt-sum-size", kOne << 60, unknown,
       "to find an extreme, a sum of bounds, times their common denominator, must stay below {}"},

      {"automata", 10'000, refused, "a network has at most {} processes"},
      {"automata-clocks", 10'000, refused, "a network has at most {} clocks"},
      {"automata-integers", 100'000, refused, "a network, or one local array, has at most {} integers"},
      {"clock-constant", kOne << 40, refused, "a clock is compared with, or set to, at most {}"},
      {"automata-number", kOne << 62, refused, "an expression of integers has a magnitude of at most {}"},
      {"guard-cases", 1024, refused, "a guard splits into at most {} cases of clocks"},
      {"automata-size", 20'000'000, refused,
       "with templates, `select` and quantifiers spelled out, a network has at most {} operations, edges and elements"},
      // Closing a zone is cubic in its clocks, and looks at no time limit.
      {"zone-clocks", 1024, unknown,
       "at most {} clocks matter in one state; an unfolding takes that many clocks, and processes"},
      {"zone-pieces", 100'000, unknown, "tests of differences of clocks split one zone into at most {} pieces"},
      {"initial-states", 1'000'000, unknown, "a network has at most {} initial states"},
      {"configuration-events", 1'000'000, unknown, "a configuration has at most {} events"},
      {"never-labels", 64, refused, "--never takes at most {} labels"},
      {"event-date", 1'000'000, refused, "a date of --events is at most {}"},
      {"event-date-places", 6, refused, "a date of --events has at most {} decimal places"},

      {"machines", 1000, refused, "a system has at most {} machines"},
      {"capacity", 10'000, refused, "a capacity is from 1 to {}"},
      {"states", 2'000'000'000, unknown, "a search keeps at most {} states"},

      {"logical-clocks", 2000, refused, "a specification has at most {} clocks, the parts of expressions included"},
      {"clock-constraints", 100'000, refused, "with macros expanded, a specification has at most {} constraints"},
      {"macro-nesting", 100, refused, "macros call each other at most {} deep"},
      {"clock-delay", 10'000, refused, "a delay on another clock is at most {}"},
      {"clock-steps", 1'000'000, unknown, "one state allows at most {} steps"},
      {"clock-clauses", 10'000'000, unknown, "the constraints of one step are solved with at most {} clauses"},
      {"clock-counters", 4096, unknown, "counters without a bound give one step at most {} outcomes"},
      {"ltl-operators", 31, refused, "a formula of LTL has at most {} temporal operators"},

      {"csp-members", 1'000'000, unknown, "a set or sequence has at most {} members"},
      {"csp-number", kOne << 56, unknown, "a number is at most {}"},
      {"csp-calls", 100'000, unknown, "evaluation nests at most {} deep; a recursion may have no event to guard it"},
      {"csp-nesting", 1000, unknown, "processes and values nest at most {} deep; the states may not end"},
      {"csp-instances", 10'000, unknown, "a `forall` has at most {} instances"},
      {"csp-window", 1'000'000, unknown, "a window ends after at most {} units"},
      {"cctl-atoms", 64, refused, "a formula of CCTL has at most {} atoms"},
      {"cctl-bound", 1'000'000, refused, "a bound of CCTL is from 0 to {}"},

      {"capsules", 1000, refused, "a file has at most {} instances of capsules, and a port as many copies"},
      {"capsule-states", 100'000, refused, "the state diagrams of a file have at most {} states and regions"},
      {"capsule-formula", 10'000, refused,
       "with its `let`s spelled out, a formula about capsules has at most {} operators and atoms"},
      {"capsule-choices", 200, unknown, "one step of a capsule passes at most {} choices"},
      {"capsule-size", 1'000'000, unknown,
       "with regions and choices multiplied out, capsules have at most {} states, arrows and actions"},
      {"capsule-replay", 1'000'000, unknown,
       "a counterexample is traced back to its diagram through at most {} states"},

      {"picture-events", 5000, refused, "a picture takes at most {} events"},
      {"picture-items", 1500, refused, "a picture takes at most {} nodes and arcs; --dot writes any number"},
      {"picture-states", 500, refused, "a picture takes at most {} states; --dot takes more"},
      {"dot-states", 100'000, refused, "--dot takes at most {} states"},
      {"picture-cells", 200'000, refused, "a picture takes at most {} clocks times steps"},

      {"suite-problems", 10'000'000, refused, "a suite has at most {} problems"},
      {"shards", 100'000, refused, "a suite has at most {} shards"},
      {"swept-constants", 100, refused, "one line of a manifest sweeps at most {} constants"},
      {"path-length", 4096, refused, "a path has at most {} bytes"},
  });
}();

// A name that the table lacks does not compile.
consteval const Limit& limit(std::string_view name) {
  return kLimits.at(std::ranges::find(kLimits, name, &Limit::name) - kLimits.begin());
}

}  // namespace taut::inline base
