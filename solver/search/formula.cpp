#include "search/formula.h"

namespace taut {

void Formula::add_fact(Edge edge) {
  if (edge.bound.finite()) facts_.push_back(edge);
}

void Formula::add_clause(std::span<const Literal> literals) {
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  clause_starts_.push_back(literals_.size());
}

Literal Formula::add_variable(Edge if_true, Edge if_false, bool is_choice) {
  meanings_.push_back(if_true);
  meanings_.push_back(if_false);
  is_choice_.push_back(is_choice);
  return Literal::positive(Variable(variables() - 1));
}

Literal Formula::boolean() { return add_variable({}, {}, false); }

Literal Formula::choice(Edge if_true, Edge if_false) { return add_variable(if_true, if_false, true); }

Literal Formula::atom(Edge edge) {
  if (edge.from > edge.to) return ~atom(edge.negated());
  const auto [place, is_new] = atoms_.try_emplace({edge.from, edge.to, edge.bound});
  if (is_new) place->second = add_variable(edge, edge.negated(), false);
  return place->second;
}

}  // namespace taut
