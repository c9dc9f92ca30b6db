// Evaluates expressions to values. What follows a prefix, a `;`, a `|~|` or a `[>` is left for when it is reached, so
// recursion through those ends.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/control.h"
#include "base/limits.h"
#include "csp/values.h"

namespace taut::csp {

using Type = Node::Kind;

// Variables with their values, the innermost last.
using Bindings = std::vector<std::pair<std::uint32_t, Value>>;

// For one thread. A value of the wrong type throws InputError, and one that is too large Undecided.
class Evaluator {
 public:
  Evaluator(const Script& source, Work budget, Control& control)
      : script(source), store(source, budget), control_(control) {}

  Value evaluate(ExprId id, Bindings& bindings);
  Node evaluate_as(Node::Kind kind, ExprId id, Bindings& bindings) {
    return require(kind, evaluate(id, bindings), script[id].position);
  }
  Value process(ExprId id, Bindings& bindings);
  // Those that a prefix or a delayed process has kept.
  [[nodiscard]] Bindings bindings_of(const Node& node) const;
  // Adds to the bindings, also where it fails.
  bool match(ExprId pattern, Value value, Bindings& bindings);
  // Calls `visit` under each binding of their variables that meets the statements.
  void for_each_binding(std::span<const ExprId> statements, Bindings& bindings, const std::function<void()>& visit);

  // All whole values that begin with these parts, the first of which is an atom.
  std::span<const Value> completions(std::span<const Value> parts, Position position);
  [[nodiscard]] Node require(Node::Kind kind, Value value, Position position) const;

  const Script& script;
  Store store;

 private:
  using Kind = Expr::Kind;
  class Depth;

  // evaluator.cpp
  Value evaluate_value(const Expr& expr, Bindings& bindings);
  Value calculate(const Expr& expr, Bindings& bindings);
  [[nodiscard]] bool is_less(const Expr& expr, Value a, Value b, bool or_equal) const;
  Value collect(const Expr& expr, Bindings& bindings);
  Value product(const Expr& expr, std::span<const ExprId> factors, bool is_dotted, Bindings& bindings);
  Values evaluate_all(std::span<const ExprId> ids, Bindings& bindings);
  static void capture(std::span<const std::uint32_t> variables, const Bindings& bindings, Values& items);
  Value call(Value function, const Values& arguments, Position position);
  [[nodiscard]] Values in_order(const Node& collection) const;
  bool match_parts(std::span<const ExprId> patterns, std::span<const Value> parts, Bindings& bindings);
  bool match_joined(const Expr& pattern, std::span<const Value> items, Bindings& bindings);

  // builtins.cpp
  Value constant(Builtin builtin, Position position);
  Value call_builtin(Builtin builtin, const Values& arguments, Position position);
  Value on_sets(Builtin builtin, const Values& arguments, Position position);

  // composing.cpp
  Value compose(ExprId id, Bindings& bindings);
  Value keep(Node::Kind kind, ExprId id, const Bindings& bindings);
  Value events(ExprId id, Bindings& bindings);
  Value renaming(ExprId id, Bindings& bindings);
  Value replicate(const Expr& expr, Bindings& bindings);
  Value in_parallel(Value left, Value right, Value left_alphabet, Value right_alphabet);

  Control& control_;
  std::size_t depth_ = 0;
  std::unordered_map<Value, Value> results_;    // by the tuple of a function and its arguments
  std::map<std::int64_t, Values> completions_;  // by atom, in the order of their parts' numbers
};

// A choice among these, without STOP, repetitions and choices inside it. That keeps recursions finite, and is sound
// because `[]` is associative, commutative and idempotent in traces, failures and divergences, and has STOP as its
// unit.
Value external_choice(Store& store, std::span<const Value> operands);
// `chase` of a process. Twice is the same as once, so a recursion through it does not pile it up.
Value chased(Store& store, Value process);

inline void require_size(std::size_t size, Position position) { limit("csp-members").check(size, position); }

}  // namespace taut::csp
