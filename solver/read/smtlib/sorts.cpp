#include "read/smtlib/sorts.h"

#include <fmt/format.h>

namespace taut::read::smtlib {

// What the head of the sort stands for, if it has the right number of arguments.
Sorts::Known Sorts::look_up(const Expression::Item& sort, const Parameters& parameters) const {
  const Expression::Item& head = sort.parts.size() > 1 ? *sort.parts.front() : sort;
  const std::size_t arguments = sort.parts.size() > 1 ? sort.parts.size() - 1 : 0;
  const std::string_view name = head.is_list() ? "" : head.symbol();
  const auto parameter = parameters.find(name);
  const auto global = known_.find(name);
  if (head.is_list() || (parameter == parameters.end() && global == known_.end()))
    throw InputError(sort.position, "expected the sort Bool, Int or Real, or a name from `define-sort`");
  const Known known = parameter != parameters.end() ? Known{0, parameter->second} : global->second;
  if (known.arity != arguments) {
    throw InputError(sort.position,
                     fmt::format("the sort `{}` takes {} argument{}", name, known.arity, known.arity == 1 ? "" : "s"));
  }
  return known;
}

// Sorts may nest as deeply as terms, so neither loop recurses.
Sorts::Meaning Sorts::meaning_of(const Expression::Item& sort, const Parameters& parameters) const {
  // An argument that is thrown away must be a sort too.
  for (std::vector<const Expression::Item*> todo(sort.parts.empty() ? 0 : 1, &sort); !todo.empty();) {
    const Expression::Item& next = *todo.back();
    todo.pop_back();
    if (look_up(next, parameters).arity > 0) todo.insert(todo.end(), next.parts.rbegin(), next.parts.rend() - 1);
  }
  for (const Expression::Item* next = &sort;;) {
    const auto [arity, meaning] = look_up(*next, parameters);
    if (arity == 0 || std::holds_alternative<Sort>(meaning)) return meaning;
    next = next->parts[1 + std::get<std::size_t>(meaning)];
  }
}

void Sorts::define(const Expression::Item& name, std::span<const Expression::Item* const> parameters,
                   const Expression::Item& body) {
  if (known_.contains(name.symbol())) throw InputError(name.position, fmt::format("`{}` is a sort already", name.text));
  Parameters places;
  for (const Expression::Item* parameter : parameters) {
    if (!places.emplace(parameter->symbol(), places.size()).second)
      throw InputError(parameter->position, fmt::format("`{}` is a parameter already", parameter->text));
  }
  known_.emplace(name.text, Known{parameters.size(), meaning_of(body, places)});
  defined_.emplace_back(name.text);
}

void Sorts::keep(std::size_t count) {
  for (; defined_.size() > count; defined_.pop_back()) known_.erase(defined_.back());
}

}  // namespace taut::read::smtlib
