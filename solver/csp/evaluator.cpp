#include "csp/evaluator.h"

#include <fmt/format.h>

#include <future>

namespace taut::csp {
namespace {

Value value_of(std::uint32_t variable, const Bindings& bindings) {
  return std::find_if(bindings.rbegin(), bindings.rend(), [&](const auto& own) { return own.first == variable; })
      ->second;
}

}  // namespace

Node Evaluator::require(Type kind, Value value, Position position) const {
  const Node node = store[value];
  if (node.is_endless && (kind == Type::set ? node.kind == kind || node.kind == Type::endless_set
                                            : kind == Type::sequence && node.kind == Type::open_sequence))
    throw Undecided(Doubt::endless_integers, position);
  if (node.kind == kind) return node;
  const std::map<Type, const char*> names{
      {Type::integer, "an integer"}, {Type::boolean, "true or false"}, {Type::sequence, "a sequence"},
      {Type::set, "a set"},          {Type::closure, "a function"},    {Type::atom, "a channel or a constructor"},
      {Type::map, "a map"},          {Type::tuple, "a tuple"},         {Type::character, "a character"}};
  throw InputError(position, fmt::format("expected {}, but this is {}", names.at(kind), store.text(value)));
}

std::span<const Value> Evaluator::in_order(Type kind, Value collection, Position position) const {
  std::ignore = require(kind, collection, position);
  return store.in_order(collection);
}

Value Evaluator::process(ExprId id, Bindings& bindings) {
  const Value value = evaluate(id, bindings);
  if (!store[value].is_process())
    throw InputError(script[id].position, "expected a process, but this is " + store.text(value));
  return value;
}

void Evaluator::capture(std::span<const std::uint32_t> variables, const Bindings& bindings, Values& items) {
  items.reserve(items.size() + variables.size());
  for (const std::uint32_t variable : variables) items.push_back(value_of(variable, bindings));
}

Bindings Evaluator::bindings_of(const Node& node) const {
  const bool is_closure = node.kind == Type::closure;
  constexpr std::size_t kRoomForParameters = 8;
  Bindings bindings;
  bindings.reserve(node.items.size() + kRoomForParameters);
  for (std::size_t index = is_closure ? 0 : 1; const std::uint32_t variable : is_closure
                                                                                  ? script.definitions[node.number].free
                                                                                  : script.exprs[node.number].free)
    bindings.emplace_back(variable, node.items[index++]);
  return bindings;
}

Values Evaluator::evaluate_all(std::span<const ExprId> ids, Bindings& bindings) {
  Values values;
  values.reserve(ids.size());
  for (const ExprId id : ids) values.push_back(evaluate(id, bindings));
  return values;
}

// CSPm has no loops, so a script recurs as deep as its sequences are long. A thread lends its stack while this one
// waits.
Value Evaluator::evaluate_on_new_stack(ExprId id, Bindings& bindings) {
  const std::size_t before = std::exchange(first_on_stack_, depth_);
  std::future<Value> value = std::async(std::launch::async, [&] { return evaluate(id, bindings); });
  value.wait();
  first_on_stack_ = before;
  return value.get();
}

Value Evaluator::evaluate(ExprId id, Bindings& bindings) {
  constexpr std::size_t kDeepestOnOneStack = 2000;
  if (depth_ > first_on_stack_ + kDeepestOnOneStack) [[unlikely]]
    return evaluate_on_new_stack(id, bindings);
  const Expr& expr = script[id];
  const Depth depth(*this, expr.position);
  if (expr.kind >= Kind::prefix) return compose(id, bindings);
  if (expr.kind >= Kind::tuple) return collect(expr, bindings);
  return expr.kind >= Kind::add ? calculate(expr, bindings) : evaluate_value(expr, bindings);
}

Value Evaluator::evaluate_value(const Expr& expr, Bindings& bindings) {
  const auto truth = [&](std::size_t part) {
    return evaluate_as(Type::boolean, expr.parts[part], bindings).number != 0;
  };
  Values items;
  switch (expr.kind) {
    case Kind::integer:
      return store.integer(expr.number);
    case Kind::boolean:
      return store.boolean(expr.number != 0);
    case Kind::character:
      return store.make(Type::character, {}, expr.number);
    case Kind::atom:
      return store.make(Type::atom, {}, expr.number);
    case Kind::builtin:
      return builtin_named(expr);
    case Kind::variable:
      return needed(value_of(expr.free.front(), bindings));
    case Kind::definition: {
      capture(expr.free, bindings, items);
      const Value closure = store.make(Type::closure, items, expr.number);
      return script.definitions[expr.number].parameters.empty() ? call_definition(closure, {}, expr.position) : closure;
    }
    case Kind::apply:
      return apply(expr, bindings);
    case Kind::list:
      return store.make(Type::tuple, evaluate_all(expr.parts, bindings));
    case Kind::let:
      return evaluate(expr.parts.front(), bindings);
    case Kind::choose:
      return evaluate(expr.parts[truth(0) ? 1 : 2], bindings);
    case Kind::negation:
      return store.boolean(!truth(0));
    case Kind::both:
      return store.boolean(truth(0) && truth(1));
    case Kind::either:
      return store.boolean(truth(0) || truth(1));
    case Kind::length:
      return store.integer(std::ssize(evaluate_as(Type::sequence, expr.parts.front(), bindings).items));
    case Kind::join:
      return join(expr, bindings);
    default:
      return evaluate_rare(expr, bindings);
  }
}

Value Evaluator::evaluate_rare(const Expr& expr, Bindings& bindings) {
  if (expr.kind == Kind::alias) throw InputError(expr.position, "`@@` stands only in a pattern");
  const Values parts = evaluate_all(expr.parts, bindings);
  if (expr.kind == Kind::component) return store[parts.front()].items[expr.number];
  if (expr.kind == Kind::subtype) return subtype(expr, parts);
  if (expr.kind == Kind::map) return on_maps(Builtin::map_from_list, parts, expr.position);
  if (expr.kind == Kind::next_values || expr.kind == Kind::last_values)
    return store.set(next_values(store.flat(store.dotted(parts)), ExprId(expr.number), expr.kind == Kind::last_values,
                                 expr.position));
  const std::int64_t first = require(Type::integer, parts.front(), expr.position).number;
  return expr.kind == Kind::open_set ? endless(Endless::from, parts) : store.make(Type::open_sequence, {}, first);
}

Value Evaluator::join(const Expr& expr, Bindings& bindings) {
  const Node left = evaluate_as(Type::sequence, expr.parts[0], bindings);
  const Value second = evaluate(expr.parts[1], bindings);
  const Node right = store[second].kind == Type::open_sequence
                         ? store[second]
                         : require(Type::sequence, second, script[expr.parts[1]].position);
  Values items(left.items.begin(), left.items.end());
  items.insert(items.end(), right.items.begin(), right.items.end());
  require_size(items.size(), expr.position);
  return store.make(right.kind, items, right.number);
}

bool Evaluator::is_equal(const Expr& expr, Value a, Value b) {
  const auto type = [&](Value value) { return store[store.flat(value).front()].kind; };
  if (std::min(type(a), type(b)) == Type::sequence && std::max(type(a), type(b)) == Type::open_sequence) return false;
  if (type(comparable(a, expr.position)) != type(comparable(b, expr.position)) || type(a) >= Type::partial)
    throw InputError(expr.position, fmt::format("{} cannot be compared with {}", store.text(a), store.text(b)));
  return a == b;
}

// Among sets that is inclusion, and among sequences that one begins the other. Tuples go by their first difference. As
// in libcspm, the larger of two maps has each key of the other, with no smaller value.
bool Evaluator::is_less(const Expr& expr, Value a, Value b, bool or_equal) {
  const Node x = store[comparable(a, expr.position)];
  if (x.kind == Type::character) return x.number < require(x.kind, b, expr.position).number + (or_equal ? 1 : 0);
  if (x.kind == Type::map) {
    std::ignore = require(x.kind, comparable(b, expr.position), expr.position);
    const auto is_kept = [&](Value pair) {
      const std::span<const Value> other = pairs_from(store, b, store[pair].items[0]);
      return !other.empty() &&
             (other.front() == pair || is_less(expr, store[pair].items[1], store[other.front()].items[1], false));
    };
    return a == b ? or_equal : std::ranges::all_of(x.items, is_kept);
  }
  if (x.kind == Type::tuple) {
    const Node y = require(x.kind, b, expr.position);
    const auto [own, other] = std::ranges::mismatch(x.items, y.items);
    return own == x.items.end() || other == y.items.end() ? or_equal : is_less(expr, *own, *other, false);
  }
  // A rule may give just these members, so it is not known to be larger.
  if (or_equal && x.kind == Type::set && store[b].kind == Type::endless_set)
    return std::ranges::all_of(x.items, [&](Value item) { return contains(b, item); });
  if (x.kind != Type::set && x.kind != Type::sequence)
    return require(Type::integer, a, expr.position).number <
           require(Type::integer, b, expr.position).number + (or_equal ? 1 : 0);
  const Node y = require(x.kind, comparable(b, expr.position), expr.position);
  if (a == b) return or_equal;
  return x.kind == Type::set ? std::ranges::includes(y.items, x.items)
                             : std::ranges::mismatch(x.items, y.items).in1 == x.items.end();
}

Value Evaluator::calculate(const Expr& expr, Bindings& bindings) {
  const Value a = evaluate(expr.parts[0], bindings);
  const Value b = evaluate(expr.parts[1], bindings);
  if (expr.kind == Kind::equal || expr.kind == Kind::unequal)
    return store.boolean(is_equal(expr, a, b) == (expr.kind == Kind::equal));
  if (expr.kind == Kind::less || expr.kind == Kind::at_most)
    return store.boolean(is_less(expr, a, b, expr.kind == Kind::at_most));
  if (expr.kind > Kind::at_most) return store.boolean(is_less(expr, b, a, expr.kind == Kind::at_least));
  const Int128 x = require(Type::integer, a, script[expr.parts[0]].position).number;
  const Int128 y = require(Type::integer, b, script[expr.parts[1]].position).number;
  Int128 result = expr.kind == Kind::multiply ? x * y : x + (expr.kind == Kind::add ? y : -y);
  if (expr.kind == Kind::divide || expr.kind == Kind::remainder) {
    if (y == 0) throw InputError(expr.position, "this divides by zero");
    // As in libcspm, a quotient is rounded down, so a remainder has the sign of the divisor.
    const Int128 rest = ((x % y) + y) % y;
    result = expr.kind == Kind::remainder ? rest : (x - rest) / y;
  }
  if (magnitude(result) > limit("csp-number").most) limit("csp-number").exceed(expr.position);
  return store.integer(static_cast<std::int64_t>(result));
}

Value Evaluator::complete(const Expr& expr, Bindings& bindings) {
  Values sets;
  for_each_binding(std::span(expr.parts).first(expr.parts.size() - 1), bindings, [&] {
    for (const ExprId part : script[expr.parts.back()].parts)
      sets.push_back(beginning_with(store.flat(evaluate(part, bindings)), script[part].position));
    require_size(sets.size(), expr.position);
  });
  return united(sets, expr.position);
}

Value Evaluator::collect(const Expr& expr, Bindings& bindings) {
  if (expr.kind == Kind::product)
    return product(evaluate_all(expr.parts, bindings), static_cast<Kind>(expr.number) == Kind::dot, expr.position);
  if (expr.kind == Kind::completions) return complete(expr, bindings);
  Values items;
  if (expr.kind <= Kind::dot) {
    items = evaluate_all(expr.parts, bindings);
  } else if (expr.kind <= Kind::sequence_range) {
    const std::int64_t first = evaluate_as(Type::integer, expr.parts[0], bindings).number;
    const std::int64_t last = evaluate_as(Type::integer, expr.parts[1], bindings).number;
    require_size(std::max<std::int64_t>(0, last - first), expr.position);
    for (std::int64_t number = first; number <= last; ++number) items.push_back(store.integer(number));
  } else {
    for_each_binding(std::span(expr.parts).first(expr.parts.size() - 1), bindings, [&] {
      for (const ExprId part : script[expr.parts.back()].parts) items.push_back(evaluate(part, bindings));
      require_size(items.size(), expr.position);
    });
  }
  if (expr.kind == Kind::dot) return store.dotted(items);
  if (expr.kind == Kind::tuple) return store.make(Type::tuple, items);
  const bool is_sequence =
      expr.kind == Kind::sequence || expr.kind == Kind::sequence_range || expr.kind == Kind::sequence_builder;
  return is_sequence ? store.make(Type::sequence, items) : store.set(std::move(items));
}

void Evaluator::for_each_binding(std::span<const ExprId> statements, Bindings& bindings,
                                 const std::function<void()>& visit) {
  if (statements.empty()) return visit();
  const Expr& statement = script[statements.front()];
  const Depth depth(*this, statement.position);
  if (statement.kind != Kind::generator) {
    if (evaluate_as(Type::boolean, statements.front(), bindings).number != 0)
      for_each_binding(statements.subspan(1), bindings, visit);
    return;
  }
  const Value source = evaluate(statement.parts[1], bindings);
  const std::size_t before = bindings.size();
  const bool is_sequence = store[source].kind == Type::sequence || store[source].kind == Type::open_sequence;
  for (const Value item :
       in_order(is_sequence ? Type::sequence : Type::set, source, script[statement.parts[1]].position)) {
    if (match(statement.parts[0], item, bindings)) for_each_binding(statements.subspan(1), bindings, visit);
    bindings.resize(before);
  }
}

bool Evaluator::match(ExprId pattern, Value value, Bindings& bindings) {
  const Expr& expr = script[pattern];
  if (expr.kind == Kind::binder) bindings.emplace_back(expr.number, value);
  if (expr.kind == Kind::binder || expr.kind == Kind::wildcard) return true;
  value = needed(value);
  const Node node = store[value];
  if (expr.kind == Kind::dot) return match_parts(expr.parts, store.flat(value), bindings);
  if (expr.kind == Kind::alias) return match(expr.parts[0], value, bindings) && match(expr.parts[1], value, bindings);
  if (expr.kind == Kind::join)
    return (node.kind == Type::sequence || node.kind == Type::open_sequence) && match_joined(expr, value, bindings);
  if (expr.kind == Kind::set && node.is_endless) throw Undecided(Doubt::endless_integers, expr.position);
  if (expr.kind < Kind::list) return evaluate(pattern, bindings) == value;
  const Type collection = expr.kind == Kind::set ? Type::set : Type::sequence;
  return node.kind == (expr.kind == Kind::tuple ? Type::tuple : collection) &&
         std::ranges::equal(expr.parts, node.items,
                            [&](ExprId part, Value item) { return match(part, item, bindings); });
}

// An atom takes only itself, the last pattern all that is left, and any other one whole value.
bool Evaluator::match_parts(std::span<const ExprId> patterns, std::span<const Value> parts, Bindings& bindings) {
  for (const ExprId pattern : patterns) {
    std::size_t length = script[pattern].kind == Kind::atom ? 1 : store.first_value(parts);
    if (pattern == patterns.back()) length = parts.size();
    if (parts.empty() || !match(pattern, store.dotted(parts.first(length)), bindings)) return false;
    parts = parts.subspan(length);
  }
  return true;
}

bool Evaluator::match_joined(const Expr& pattern, Value sequence, Bindings& bindings) {
  const Expr& left = script[pattern.parts[0]];
  const Expr& right = script[pattern.parts[1]];
  const auto fixed_length = [&](const auto& again, const Expr& side) -> std::optional<std::size_t> {
    if (side.kind != Kind::join) return side.kind == Kind::sequence ? std::optional(side.parts.size()) : std::nullopt;
    const auto first = again(again, script[side.parts[0]]);
    const auto second = again(again, script[side.parts[1]]);
    return first && second ? std::optional(*first + *second) : std::nullopt;
  };
  const std::optional<std::size_t> head = fixed_length(fixed_length, left);
  const std::optional<std::size_t> tail = fixed_length(fixed_length, right);
  if (!head && !tail) throw InputError(pattern.position, "one side of `^` in a pattern must have a fixed length");
  const Node node = store[sequence];
  const bool is_open = node.kind == Type::open_sequence;
  if (is_open && !head) throw Undecided(Doubt::endless_integers, pattern.position);
  if (!is_open && (head ? *head : *tail) > node.items.size()) return false;
  const auto [front, back] = split(sequence, head ? *head : node.items.size() - *tail);
  return match(pattern.parts[0], front, bindings) && match(pattern.parts[1], back, bindings);
}

std::pair<Value, Value> Evaluator::split(Value sequence, std::size_t count) {
  const Node node = store[sequence];
  if (node.kind == Type::sequence) return {store.make(node.kind, node.items.first(count)), store.tail(sequence, count)};
  Values items(node.items.begin(), node.items.end());
  std::int64_t next = node.number;
  while (items.size() < count) items.push_back(store.integer(next++));
  return {store.make(Type::sequence, std::span(items).first(count)),
          store.make(node.kind, std::span(items).subspan(count), next)};
}

}  // namespace taut::csp
