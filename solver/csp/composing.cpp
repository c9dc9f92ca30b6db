// The operators on processes, from expressions to terms.
#include "csp/evaluator.h"

namespace taut::csp {

Value external_choice(Store& store, std::span<const Value> operands) {
  Values all;
  for (const Value operand : operands) {
    const Node node = store[operand];
    if (node.kind != Type::stop)
      std::ranges::copy(node.kind == Type::external ? node.items : store.flat(operand), std::back_inserter(all));
  }
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  if (all.size() == 1) return all.front();
  return store.make(all.empty() ? Type::stop : Type::external, all);
}

Value chased(Store& store, Value process) {
  return store[process].kind == Type::chase ? process : store.make(Type::chase, {process});
}

Value Evaluator::keep(Type kind, ExprId id, const Bindings& bindings) {
  Values items{Store::kNone};
  capture(script[id].free, bindings, items);
  return store.make(kind, items, id);
}

Value Evaluator::events(ExprId id, Bindings& bindings) {
  const Value set = evaluate(id, bindings);
  const Position position = script[id].position;
  for (const Value item : require(Type::set, set, position).items) {
    const std::span<const Value> whole = completions(store.flat(item), position);
    if (whole.empty() || whole.front() != item)
      throw InputError(position, store.text(item) + " is no event; `{| |}` gives the events that begin so");
  }
  return set;
}

// A pair of channels renames each event of the first.
Value Evaluator::renaming(ExprId id, Bindings& bindings) {
  const Position position = script[id].position;
  Values pairs;
  for (const Value pair : evaluate_as(Type::set, id, bindings).items) {
    const std::span<const Value> from = store.flat(store[pair].items[0]);
    for (const Value event : completions(from, position)) {
      Values parts{store[pair].items[1]};
      std::ranges::copy(store.flat(event).subspan(from.size()), std::back_inserter(parts));
      const Value renamed = store.dotted(parts);
      if (const auto whole = completions(store.flat(renamed), position); whole.empty() || whole.front() != renamed)
        throw InputError(position,
                         "this renames " + store.text(event) + " to " + store.text(renamed) + ", which is no event");
      pairs.push_back(store.make(Type::tuple, {event, renamed}));
    }
  }
  std::ranges::sort(pairs, {}, [&](Value pair) { return std::pair(store[pair].items[0], store[pair].items[1]); });
  return store.make(Type::sequence, pairs);
}

Value Evaluator::in_parallel(Value left, Value right, Value left_alphabet, Value right_alphabet) {
  return store.make(Type::parallel, {left, right, on_sets(Builtin::inter, {left_alphabet, right_alphabet}, {}),
                                     left_alphabet, right_alphabet});
}

Value Evaluator::replicate(const Expr& expr, Bindings& bindings) {
  const auto kind = static_cast<Kind>(expr.number);
  std::span<const ExprId> statements =
      std::span(expr.parts).first(expr.parts.size() - (kind == Kind::alphabetised ? 2 : 1));
  const Value shared = kind == Kind::parallel ? events(statements.front(), bindings) : Store::kNone;
  Values operands;
  Values alphabets;
  for_each_binding(statements.subspan(kind == Kind::parallel ? 1 : 0), bindings, [&] {
    const bool waits = kind == Kind::internal || (kind == Kind::then && !operands.empty());
    operands.push_back(waits ? keep(Type::delayed, expr.parts.back(), bindings) : process(expr.parts.back(), bindings));
    if (kind == Kind::alphabetised) alphabets.push_back(events(expr.parts[expr.parts.size() - 2], bindings));
    require_size(operands.size(), expr.position);
  });
  if (kind == Kind::external) return external_choice(store, operands);
  if (kind == Kind::internal && operands.empty())
    throw InputError(expr.position, "an internal choice needs at least one process");
  const Value skip = constant(Builtin::skip, {});
  if (operands.empty()) return skip;
  if (kind == Kind::internal || (kind == Kind::then && operands.size() > 1))
    return store.make(kind == Kind::then ? Type::then : Type::internal, operands);
  if (kind == Kind::alphabetised && operands.size() == 1)
    return in_parallel(operands.front(), skip, alphabets.front(), store.set({}));
  // Halves share their states with more others than the ends of a row would.
  for (std::size_t gap = 1; gap < operands.size(); gap *= 2) {
    for (std::size_t left = 0; left + gap < operands.size(); left += 2 * gap) {
      if (kind == Kind::parallel) {
        operands[left] =
            store.make(Type::parallel, {operands[left], operands[left + gap], shared, Store::kNone, Store::kNone});
        continue;
      }
      operands[left] = in_parallel(operands[left], operands[left + gap], alphabets[left], alphabets[left + gap]);
      alphabets[left] = on_sets(Builtin::union_of, {alphabets[left], alphabets[left + gap]}, expr.position);
    }
  }
  return operands.front();
}

Value Evaluator::compose(ExprId id, Bindings& bindings) {
  const Expr& expr = script[id];
  const auto now = [&](std::size_t part) { return process(expr.parts[part], bindings); };
  const auto later = [&](std::size_t part) { return keep(Type::delayed, expr.parts[part], bindings); };
  const auto set = [&](std::size_t part) { return events(expr.parts[part], bindings); };
  Values operands;
  switch (expr.kind) {
    case Kind::prefix:
      return keep(Type::prefix, id, bindings);
    case Kind::guard:
      return evaluate_as(Type::boolean, expr.parts[0], bindings).number != 0 ? now(1) : store.make(Type::stop);
    case Kind::external:
    case Kind::internal:
      for (std::size_t part = 0; part < expr.parts.size(); ++part)
        operands.push_back(expr.kind == Kind::external ? now(part) : later(part));
      return expr.kind == Kind::external ? external_choice(store, operands) : store.make(Type::internal, operands);
    case Kind::then:
      return store.make(Type::then, {now(0), later(1)});
    case Kind::timeout:
      return store.make(Type::timeout, {now(0), later(1)});
    case Kind::interrupt:
      return store.make(Type::interrupt, {now(0), now(1)});
    case Kind::hide:
      return store.make(Type::hide, {now(0), set(1)});
    case Kind::rename:
      return store.make(Type::rename, {now(0), renaming(expr.parts[1], bindings)});
    case Kind::parallel:
      return store.make(Type::parallel, {now(0), now(1), set(2), Store::kNone, Store::kNone});
    case Kind::alphabetised:
      operands = {now(0), now(1), set(2), set(3)};
      return in_parallel(operands[0], operands[1], operands[2], operands[3]);
    case Kind::replicated:
      return replicate(expr, bindings);
    default:
      throw InputError(expr.position, "this stands only at the head of a prefix");
  }
}

}  // namespace taut::csp
