// A network of timed automata with bounded integers, as TChecker defines it.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace taut::automata {

using TermId = Id<struct TermTag>;

// An integer expression. A condition is one that is not 0.
struct Term {
  enum class Op : std::uint8_t {
    constant,
    variable,  // `value` is its number, and `a` its subscript if it has one
    local,     // the same, within one edge's statements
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
    both,
    choose,  // if a then b else c
  };

  Op op = Op::constant;
  std::int64_t value = 0;
  TermId a{};
  TermId b{};
  TermId c{};
  Position position{};
};

// An array of integers or of clocks. Its elements have the numbers from `first` on.
struct Variable {
  std::string name;
  std::uint32_t first = 0;
  std::uint32_t size = 1;
  std::int32_t least = 0;
  std::int32_t most = 0;
  std::int32_t initial = 0;
};

struct ClockName {
  std::uint32_t array = 0;
  TermId subscript{};
};

struct ClockTest {
  ClockName clock;
  Term::Op comparison;
  TermId bound;
};

struct Guard {
  std::vector<TermId> conditions{};
  std::vector<ClockTest> tests{};
};

struct Statement {
  enum class Kind : std::uint8_t {
    assign,   // target = value
    reset,    // clock = value
    copy,     // clock = source + value
    declare,  // the local `target`, with as many elements as its subscript says, each `value`
    branch,   // if value then body else otherwise
    repeat,   // while value do body
  };

  Kind kind;
  Position position;
  TermId value{};
  TermId target{};
  ClockName clock{};
  ClockName source{};
  std::vector<Statement> body{};
  std::vector<Statement> otherwise{};
};

struct Location {
  std::string name;
  Position position{};
  Guard invariant{};
  std::vector<std::string> labels{};
  bool is_initial = false;
  bool is_urgent = false;
  bool is_committed = false;
};

struct Process {
  std::string name;
  Position position{};
  std::vector<Location> locations{};
};

struct Edge {
  std::uint32_t process;
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t event;
  Position position{};
  Guard guard{};
  std::vector<Statement> update{};
};

struct Sync {
  struct Member {
    std::uint32_t process;
    std::uint32_t event;
    bool is_weak = false;
  };

  std::vector<Member> members;
  Position position{};
};

struct System {
  std::vector<std::string> events;
  std::vector<Process> processes;
  std::vector<Variable> integers;
  std::vector<Variable> clocks;
  std::vector<Edge> edges;
  std::vector<Sync> syncs;
  std::vector<Term> terms;
  std::vector<Remark> warnings;

  static std::uint32_t elements_of(const std::vector<Variable>& arrays) {
    return arrays.empty() ? 0 : arrays.back().first + arrays.back().size;
  }
  TermId add(Term term) {
    terms.push_back(term);
    return TermId(terms.size() - 1);
  }
};

}  // namespace taut::automata
