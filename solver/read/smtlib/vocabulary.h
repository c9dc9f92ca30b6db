// The names of an SMT-LIB session, and the value of a term under them.
//
// Terms are read with a stack on the heap, because public benchmarks nest `let` many thousands deep. A function is
// expanded once for each list of arguments.
#pragma once

#include <deque>

#include "read/smtlib/expressions.h"
#include "read/smtlib/operators.h"

namespace taut::read::smtlib {

struct Function {
  std::shared_ptr<const Expression> expression;  // that holds its body and the names of its parameters
  const Expression::Item* body;
  std::vector<std::pair<std::string_view, bool>> parameters;  // each with whether it is a Boolean
  std::map<std::vector<Value>, Value> expansions{};
};

struct Definition {
  std::string name{};
  Position position{};
  Value value{};                         // of a constant
  std::unique_ptr<Function> function{};  // or else
  bool is_declared = false;
  bool is_label = false;  // made by `:named`
};

class Vocabulary {
 public:
  Vocabulary();
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;
  ~Vocabulary();

  smt::Terms terms;
  const Control* control = nullptr;  // if there is one, `read` may throw Stopped

  // Oldest first.
  [[nodiscard]] const std::deque<Definition>& definitions() const { return definitions_; }
  [[nodiscard]] const Definition* find(std::string_view name) const;
  // These two throw InputError.
  void define(const Expression::Item& name, Definition definition);
  Value read(const Expression::Item& term);
  // Forgets all but the oldest definitions.
  void keep(std::size_t count);

 private:
  class Reader;

  std::unique_ptr<Reader> reader_;  // keeps its stacks from one term to the next
  std::deque<Definition> definitions_;
  IndexTable by_name_;
  bool has_functions_ = false;
};

}  // namespace taut::read::smtlib
