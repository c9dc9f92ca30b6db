#include "csp/evaluator.h"

namespace taut::csp {

Value Evaluator::constant(Builtin builtin, Position position) {
  Values all;
  switch (builtin) {
    case Builtin::stop:
      return store.make(Type::stop);
    case Builtin::skip:
      return store.make(Type::skip, {Store::kNone});
    case Builtin::div:
      return store.make(Type::div);
    case Builtin::booleans:
      return store.set({store.boolean(false), store.boolean(true)});
    case Builtin::integers:
      throw Undecided(Doubt::endless_integers, position);
    case Builtin::foreign:
      throw Undecided(Doubt::foreign_function, position);
    case Builtin::events:
      for (std::int64_t number = 0; const Atom& atom : script.atoms) {
        const Value name = store.make(Type::atom, {}, number++);
        if (atom.is_channel) std::ranges::copy(completions(std::span(&name, 1), position), std::back_inserter(all));
      }
      return store.set(std::move(all));
    default:
      return store.make(Type::builtin, {}, static_cast<std::int64_t>(builtin));
  }
}

Value Evaluator::on_sets(Builtin builtin, const Values& arguments, Position position) {
  const Node first = require(Type::set, arguments[builtin == Builtin::member ? 1 : 0], position);
  const auto items_of = [&](Value set) { return require(Type::set, set, position).items; };
  Values items;
  switch (builtin) {
    case Builtin::chaos:
      return store.make(Type::chaos, arguments);
    case Builtin::run:
      return store.make(Type::run, arguments);
    case Builtin::member:
      return store.boolean(store.contains(arguments[1], arguments[0]));
    case Builtin::card:
      return store.integer(std::ssize(first.items));
    case Builtin::empty:
      return store.boolean(first.items.empty());
    case Builtin::sequence_of:
      return store.make(Type::sequence, in_order(first));
    case Builtin::union_of:
      std::ranges::set_union(first.items, items_of(arguments[1]), std::back_inserter(items));
      break;
    case Builtin::inter:
      std::ranges::set_intersection(first.items, items_of(arguments[1]), std::back_inserter(items));
      break;
    case Builtin::diff:
      std::ranges::set_difference(first.items, items_of(arguments[1]), std::back_inserter(items));
      break;
    case Builtin::subsets:
      items.push_back(store.set({}));
      for (const Value item : first.items) {
        require_size(2 * items.size(), position);
        for (std::size_t index = items.size(); index-- > 0;)
          items.push_back(on_sets(Builtin::union_of, {items[index], store.set({item})}, position));
      }
      break;
    default:
      if (builtin == Builtin::inter_of_all && first.items.empty())
        throw InputError(position, "`Inter` needs at least one set");
      for (const Value set : first.items) std::ranges::copy(items_of(set), std::back_inserter(items));
      std::erase_if(items, [&](Value item) {
        return builtin == Builtin::inter_of_all &&
               !std::ranges::all_of(first.items, [&](Value set) { return store.contains(set, item); });
      });
  }
  require_size(items.size(), position);
  return store.set(std::move(items));
}

Value Evaluator::call_builtin(Builtin builtin, const Values& arguments, Position position) {
  const bool takes_two = builtin == Builtin::member || builtin == Builtin::elem ||
                         (builtin >= Builtin::union_of && builtin <= Builtin::diff);
  if (arguments.size() != (takes_two ? 2 : 1))
    throw InputError(position, takes_two ? "this takes two arguments" : "this takes one argument");
  if (builtin == Builtin::identity) return arguments.front();
  if (builtin == Builtin::chase) {
    if (!store[arguments.front()].is_process())
      throw InputError(position, "`chase` takes a process, but this is " + store.text(arguments.front()));
    return chased(store, arguments.front());
  }
  if (builtin < Builtin::head && builtin != Builtin::set_of) return on_sets(builtin, arguments, position);
  const std::span<const Value> items = require(Type::sequence, arguments.back(), position).items;
  if (items.empty() && (builtin == Builtin::head || builtin == Builtin::tail))
    throw InputError(position, "the sequence is empty");
  Values joined;
  switch (builtin) {
    case Builtin::set_of:
      return store.set({items.begin(), items.end()});
    case Builtin::head:
      return items.front();
    case Builtin::tail:
      return store.make(Type::sequence, items.subspan(1));
    case Builtin::null:
      return store.boolean(items.empty());
    case Builtin::length:
      return store.integer(std::ssize(items));
    case Builtin::elem:
      return store.boolean(std::ranges::count(items, arguments.front()) > 0);
    default:
      for (const Value part : items)
        std::ranges::copy(require(Type::sequence, part, position).items, std::back_inserter(joined));
      require_size(joined.size(), position);
      return store.make(Type::sequence, joined);
  }
}

}  // namespace taut::csp
