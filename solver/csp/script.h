// A script of CSP processes, with CSP+T's timing and CCTL's formulas: its syntax tree, with every name resolved.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"
#include "explore/temporal.h"

namespace taut::csp {

using ExprId = Id<struct ExprTag>;

// Where a node binds variables, they are visible in its later parts.
struct Expr {
  enum class Kind : std::uint8_t {
    // `number` says which.
    name,
    integer,
    boolean,
    variable,
    binder,
    wildcard,
    definition,
    atom,
    builtin,
    marker,
    // Values. A `list` only holds the parts of another node.
    list,
    apply,
    let,
    choose,
    negation,
    both,
    either,
    length,
    join,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    equal,
    unequal,
    less,
    at_most,
    at_least,
    greater,
    tuple,
    sequence,
    set,
    dot,
    product,
    set_range,
    sequence_range,
    set_builder,
    sequence_builder,
    completions,  // statements, and then a list
    generator,    // a pattern and its source
    clause,       // patterns, and then a body
    // Processes.
    prefix,  // fields, and then the continuation
    input,   // a pattern, and perhaps its set
    output,
    star,
    capture,  // the last has a marker's number
    window,   // the least age, the greatest, and the marker, or else `number` says which age
    guard,
    external,
    internal,
    then,
    interrupt,
    timeout,
    hide,
    parallel,      // left, right, the set
    alphabetised,  // left, right, their alphabets
    rename,        // the process, and a set builder of pairs
    replicated,    // the set if `number` is `parallel`, statements, the alphabet if it has one, and the body
  };

  Kind kind;
  Position position{};
  std::vector<ExprId> parts{};
  std::int64_t number = 0;
  std::string_view name{};
  std::vector<std::uint32_t> free{};  // the variables that it needs, ascending
};

enum class Builtin : std::uint8_t {
  stop,
  skip,
  div,
  events,
  booleans,
  integers,
  chaos,
  run,
  union_of,
  inter,
  diff,
  union_of_all,
  inter_of_all,
  member,
  card,
  empty,
  set_of,
  subsets,
  sequence_of,
  head,
  tail,
  null,
  length,
  concat,
  elem,
  // These three have the names that a script declares as `transparent` or `external`.
  identity,
  chase,
  foreign,
};

// A constant, a process or a function, at the top or in a `let`.
struct Definition {
  std::string_view name;
  Position position;
  std::optional<std::size_t> parameters;  // none without brackets
  bool is_local = false;
  std::vector<ExprId> clauses{};
  std::vector<std::uint32_t> free{};
};

// A channel, or a constructor of a datatype.
struct Atom {
  std::string_view name;
  Position position;
  bool is_channel;
  std::vector<ExprId> fields{};
};

// In the order of their strength.
enum class Semantics : std::uint8_t { traces, failures, divergences };

struct Assertion {
  enum class Kind : std::uint8_t { refinement, deadlock_free, divergence_free, deterministic, formula };

  Kind kind = Kind::refinement;
  Position position{};
  std::string text{};
  bool is_negated = false;
  Semantics semantics = Semantics::divergences;
  // Statements after `forall`, and then a list: the process, and the specification or the formula's atoms and bounds.
  ExprId instances{};
  explore::TemporalFormula formula{};  // its numbers are places in that list
};

// The ages that a timed process keeps. Markers follow these two.
inline constexpr std::uint32_t kSinceStart = 0;
inline constexpr std::uint32_t kSinceEvent = 1;

// The text must outlive it.
struct Script {
  std::vector<Expr> exprs;
  std::vector<Definition> definitions;
  std::vector<Atom> atoms;
  std::vector<Assertion> assertions;
  std::vector<std::string_view> variables;
  std::size_t ages = 2;
  bool is_timed = false;
  bool has_compression = false;
  std::vector<Remark> warnings;

  const Expr& operator[](ExprId id) const { return exprs[id]; }
  ExprId add(Expr expr) {
    exprs.push_back(std::move(expr));
    return ExprId(exprs.size() - 1);
  }
};

}  // namespace taut::csp
