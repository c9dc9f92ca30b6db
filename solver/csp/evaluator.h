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
  // Unless it keeps compressions, each is its operand.
  Evaluator(const Script& source, Work budget, Control& control, bool keeps_compressions = false)
      : script(source), store(source, budget), control_(control), keeps_compressions_(keeps_compressions) {}

  Value evaluate(ExprId id, Bindings& bindings);
  Node evaluate_as(Node::Kind kind, ExprId id, Bindings& bindings) {
    return require(kind, evaluate(id, bindings), script[id].position);
  }
  Value process(ExprId id, Bindings& bindings);
  // Of a definition at the top that has no parameters.
  Value constant(std::size_t definition);
  // For each process that a definition has given so far, the arguments of the call, with the closure as their number.
  [[nodiscard]] std::map<Value, Value> calls_by_process() const;
  // Those that a prefix or a delayed process has kept.
  [[nodiscard]] Bindings bindings_of(const Node& node) const;
  // Adds to the bindings, also where it fails.
  bool match(ExprId pattern, Value value, Bindings& bindings);
  // Calls `visit` under each binding of their variables that meets the statements.
  void for_each_binding(std::span<const ExprId> statements, Bindings& bindings, const std::function<void()>& visit);

  // sets.cpp. These take endless sets too.
  bool contains(Value set, Value item) {
    return store[set].kind == Type::set ? store.contains(set, item) : endless_contains(store[set], item);
  }
  Value united(std::span<const Value> sets, Position position = {});

  // fields.cpp. The first of the parts is an atom.
  enum class Fit : std::uint8_t { none, begun, whole };
  Fit fit(std::span<const Value> parts, Position position);
  bool has_endless_fields(Value atom, Position position) { return shape_of(atom, position).is_endless; }
  // All whole values that begin with these parts.
  std::span<const Value> completions(std::span<const Value> parts, Position position);
  // What an input with this pattern may take: the next whole value or, as the last field, all that is missing.
  Values next_values(std::span<const Value> parts, ExprId pattern, bool is_last, Position position);

  // The event tock of the `Timed` section that the expression stands in, or none.
  Value tock_of(const Expr& expr);
  // The process behind the tocks that this event of the prefix takes.
  Value after_delay(const Expr& prefix, Value event, Value process);

  // Throws Undecided for a set or sequence whose members cannot be listed.
  [[nodiscard]] Node require(Node::Kind kind, Value value, Position position) const;

  const Script& script;
  Store store;

 private:
  using Kind = Expr::Kind;

  class Depth {
   public:
    Depth(Evaluator& evaluator, Position position) : depth_(evaluator.depth_) {
      limit("csp-calls").check(depth_ + 1, position);
      evaluator.control_.check();
      if (depth_++ == 0) evaluator.overflows_ = 0;
    }
    ~Depth() { --depth_; }
    Depth(const Depth&) = delete;
    Depth& operator=(const Depth&) = delete;

   private:
    std::size_t& depth_;
  };

  // The forms of a set that is kept as a rule. The members of those before `dots` are not dotted.
  enum class Endless : std::uint8_t {
    integers,
    from,
    characters,
    processes,
    sequences,
    subsets,
    tuples,
    dots,
    beginning,  // the whole values that begin with its item
    either,
    both,
    without,
  };

  // The values of an atom. While its fields are being found it has none, and counts as endless.
  struct Shape {
    bool is_endless = true;
    Values fields{};
    Values all{};  // unless it is endless; in the order of their parts' numbers
  };

  // What an argument has thrown. It lasts while a call is under way, or from a depth of evaluation on.
  struct Obstacle {
    std::exception_ptr fault;
    Value call = Store::kNone;
    std::size_t depth = 0;
  };

  // evaluator.cpp
  Value evaluate_on_new_stack(ExprId id, Bindings& bindings);
  Value evaluate_value(const Expr& expr, Bindings& bindings);
  Value calculate(const Expr& expr, Bindings& bindings);
  bool is_less(const Expr& expr, Value a, Value b, bool or_equal);
  Value collect(const Expr& expr, Bindings& bindings);
  Value evaluate_rare(const Expr& expr, Bindings& bindings);
  Value join(const Expr& expr, Bindings& bindings);
  Value complete(const Expr& expr, Bindings& bindings);
  bool is_equal(const Expr& expr, Value a, Value b);
  Values evaluate_all(std::span<const ExprId> ids, Bindings& bindings);
  static void capture(std::span<const std::uint32_t> variables, const Bindings& bindings, Values& items);
  [[nodiscard]] std::span<const Value> in_order(Node::Kind kind, Value collection, Position position) const;
  bool match_parts(std::span<const ExprId> patterns, std::span<const Value> parts, Bindings& bindings);
  bool match_joined(const Expr& pattern, Value sequence, Bindings& bindings);
  // The first items of a sequence, which must have so many, and the others.
  std::pair<Value, Value> split(Value sequence, std::size_t count);

  // calls.cpp
  Value apply(const Expr& expr, Bindings& bindings);
  Value argument(ExprId id, Bindings& bindings);
  Value needed(Value value);
  Value call(Value function, const Values& arguments, Position position);
  Value call_definition(Value function, const Values& arguments, Position position);
  Value first_clause(const Node& closure, const Values& arguments, Position position);

  // relations.cpp
  [[nodiscard]] std::vector<std::pair<Value, Value>> pairs_in(Value relation, Position position) const;
  Value representatives(Value relation, Value members, Position position);
  Value on_relations(const Node& function, const Values& arguments, Position position);
  Value partial_priority(const Values& arguments, Position position);

  // sets.cpp
  Value endless(Endless form, const Values& items = {}) {
    return store.make(Type::endless_set, items, static_cast<std::int64_t>(form));
  }
  [[nodiscard]] Value any_set(Value value, Position position) const;
  [[nodiscard]] Value comparable(Value value, Position position) const;
  bool endless_contains(const Node& set, Value item);
  Value restricted(Value set, Value other, bool keeps_common, Position position);
  Value product(const Values& factors, bool is_dotted, Position position);
  Value subsets_of(Value set, Position position);

  // fields.cpp
  const Shape& shape_of(Value atom, Position position);
  Value subtype(const Expr& expr, const Values& products);
  Value beginning_with(std::span<const Value> parts, Position position);
  std::vector<Values> missing_after(std::span<const Value> parts, Position position);
  std::vector<Values> take_parts(Values missing, std::span<const Value> parts, Position position);
  void take_part(Values missing, Value part, std::vector<Values>& ways, Position position);
  Values next_of_endless(std::span<const Value> parts, Position position);

  // maps.cpp
  Value updated(Value map, std::span<const Value> pairs, Position position);
  Value all_maps(Value keys, Value values, Position position);
  Value on_maps(Builtin builtin, const Values& arguments, Position position);

  // builtins.cpp
  Value builtin_named(const Expr& name);
  Value on_sequences(Builtin builtin, const Values& arguments, Position position);
  Value on_processes(const Node& function, const Values& arguments, Position position);
  Value on_text(Builtin builtin, Value argument, Position position);
  Value call_builtin(const Node& function, const Values& arguments, Position position);
  Value on_sets(Builtin builtin, const Values& arguments, Position position);

  // composing.cpp
  Value compose(ExprId id, Bindings& bindings);
  Value keep(Node::Kind kind, ExprId id, const Bindings& bindings);
  Value events(ExprId id, Bindings& bindings);
  Value renaming(ExprId id, Bindings& bindings);
  Value replicate(const Expr& expr, Bindings& bindings);
  Value in_parallel(Value left, Value right, Value left_alphabet, Value right_alphabet, Value tock);
  Value checked_events(Value set, Position position);
  Value with_tock(Value set, Value tock);
  Value stop(Value tock);
  Value skip(Value tock) { return store.make(Type::skip, {Store::kNone}, tock); }
  Value waiting(std::int64_t count, Value event, Value process);
  Value linked(Value left, Value right, Value pairs, Position position);
  Value choice(const Expr& expr, Values operands, Value shared);
  Value row_in_parallel(const Expr& expr, Values operands, Values alphabets, Value shared);
  Value along_trace(const Expr& expr, Bindings& bindings);

  Control& control_;
  bool keeps_compressions_;
  std::size_t depth_ = 0;
  std::size_t first_on_stack_ = 0;               // the depth at which the present stack begins
  std::size_t overflows_ = 0;                    // arguments that nested too deep, within the outermost evaluation
  std::unordered_map<Value, Value> results_;     // by the tuple of a function and its arguments
  std::unordered_map<Value, std::size_t> open_;  // by such a call that is under way: how many shapes there were then
  std::map<Value, Obstacle> obstacles_;          // by each argument that is put off
  std::map<Value, Shape> shapes_;                // by atom
};

// A choice among these, without STOP, repetitions and choices inside it. That keeps recursions finite, and is sound
// because `[]` is associative, commutative and idempotent in traces, failures and divergences, and has STOP as its
// unit.
Value external_choice(Store& store, std::span<const Value> operands);
// `chase` of a process. Twice is the same as once, so a recursion through it does not pile it up.
Value chased(Store& store, Value process);
// Likewise for `prioritise` with one order.
Value prioritised(Store& store, Value process, Value order);

// Those of a sorted sequence of pairs that begin with the label.
std::span<const Value> pairs_from(const Store& store, Value pairs, Value label);

inline void require_size(std::size_t size, Position position) { limit("csp-members").check(size, position); }

}  // namespace taut::csp
