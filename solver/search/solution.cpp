#include "search/solution.h"

#include <algorithm>

namespace taut::search {

Solution Solution::of(const Formula& formula, Search& finder) {
  Solution solution{{}, std::vector<bool>(formula.variables())};
  finder.theory().solution(solution.times);
  for (std::size_t variable = 0; variable < formula.variables(); ++variable)
    solution.truths[variable] = finder.is_true(Literal::positive(Variable(variable)));
  return solution;
}

Literal Solution::literal_of(const Formula& formula, dbm::Weights weights, Variable variable) const {
  const Literal positive = Literal::positive(variable);
  if (!formula.has_edges(variable)) return truths[variable] ? positive : ~positive;
  const auto holds = [&](Edge edge) {
    return !edge.bound.finite() || times[edge.to] - times[edge.from] <= weights.of(edge.bound);
  };
  return std::ranges::all_of(formula.meanings().subspan(first_place(positive), 2), holds) ? positive : ~positive;
}

std::vector<Literal> Solution::literals(const Formula& formula, dbm::Weights weights) const {
  std::vector<Literal> all;
  for (std::size_t variable = 1; variable < formula.variables(); ++variable)
    all.push_back(literal_of(formula, weights, Variable(variable)));
  return all;
}

std::vector<Edge> Solution::scenario(const Formula& formula, dbm::Weights weights) const {
  std::vector<Edge> edges(formula.facts().begin(), formula.facts().end());
  // By literal: whether it stays true at no further cost.
  std::vector<bool> is_kept(2 * formula.variables());
  const auto keep = [&](Literal literal) {
    is_kept[literal.code()] = true;
    if (formula.has_edges(literal.variable())) edges.push_back(formula.demand_of(literal));
  };
  for (const Literal literal : literals(formula, weights)) {
    if (formula.is_choice(literal.variable()) || !formula.has_edges(literal.variable())) keep(literal);
  }
  const auto is_true = [&](Literal literal) { return literal_of(formula, weights, literal.variable()) == literal; };
  for (std::size_t index = 0; index < formula.clauses(); ++index) {
    const std::span<const Literal> clause = formula.clause(index);
    if (std::ranges::any_of(clause, [&](Literal literal) { return is_kept[literal.code()]; })) continue;
    const auto found = std::ranges::find_if(clause, is_true);
    TAUT_ASSERT(found != clause.end());
    keep(*found);
  }
  return edges;
}

}  // namespace taut::search
