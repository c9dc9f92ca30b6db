// The names of an SMT-LIB session, and the value of a term under them.
//
// Terms are read with a stack on the heap, because public benchmarks nest `let` many thousands deep. A function is
// expanded once for each list of arguments.
#pragma once

#include <unordered_map>

#include "read/smtlib/expressions.h"
#include "read/smtlib/operators.h"

namespace taut::read::smtlib {

struct Definition {
  std::string name;
  Position position;
  Value value{};  // of a constant
  bool is_declared = false;

  // Of a function.
  std::shared_ptr<const Expression> expression{};
  const Expression::Item* body = nullptr;
  std::vector<std::pair<std::string, bool>> parameters{};  // each with whether it is a Boolean
  std::map<std::vector<Value>, Value> expansions{};
};

class Vocabulary {
 public:
  smt::Terms terms;

  // Oldest first.
  [[nodiscard]] const std::deque<Definition>& definitions() const { return definitions_; }
  // These two throw InputError.
  void define(Definition definition);
  Value read(const Expression::Item& term);
  // Forgets all but the oldest definitions.
  void keep(std::size_t count);

 private:
  class Reader;

  std::deque<Definition> definitions_;
  std::unordered_map<std::string_view, Definition*> by_name_;
};

}  // namespace taut::read::smtlib
