#include "explain/selectors.h"

#include "tcsp/encoding.h"

namespace taut::explain {
namespace {

// Under the literal, the difference lies within the hull of the pieces, and on one side of each gap.
void demand_set(search::Formula& formula, search::Literal under, Pair pair, std::span<const Interval> pieces) {
  if (pieces.empty()) return formula.add_clause({~under});
  for (const Edge end : {Edge::lower(pair, pieces.front()), Edge::upper(pair, pieces.back())}) {
    if (end.bound.finite()) formula.add_clause({~under, formula.atom(end)});
  }
  for (std::size_t above = 1; above < pieces.size(); ++above) {
    formula.add_clause(
        {~under, formula.atom(Edge::upper(pair, pieces[above - 1])), formula.atom(Edge::lower(pair, pieces[above]))});
  }
}

// A literal that implies the term.
search::Literal literal_for(search::Formula& formula, Pair pair, std::span<const Interval> pieces) {
  if (pieces.size() == 1 && pieces.front().low.finite() != pieces.front().high.finite())
    return formula.atom((pieces.front().low.finite() ? Edge::lower : Edge::upper)(pair, pieces.front()));
  const search::Literal own = formula.boolean();
  demand_set(formula, own, pair, pieces);
  return own;
}

search::Literal add_with_selector(search::Formula& formula, const Network& network, ConstraintId constraint) {
  const search::Literal selector = formula.boolean();
  const std::span<const Term> terms = network.terms(constraint);
  if (terms.size() == 1) {
    demand_set(formula, selector, terms.front().pair, network.pieces(terms.front()));
    return selector;
  }
  std::vector<search::Literal> clause{~selector};
  for (const Term& term : terms) clause.push_back(literal_for(formula, term.pair, network.pieces(term)));
  formula.add_clause(clause);
  return selector;
}

}  // namespace

search::Core core_by_selectors(const Network& network, std::size_t suspects, std::uint64_t conflicts,
                               Control& control) {
  Network granted(network.points());
  for (std::size_t index = suspects; index < network.size(); ++index)
    granted.add_copy(network, ConstraintId(index), std::identity());
  search::Formula formula = tcsp::encode(granted);
  std::vector<search::Literal> selectors;
  for (std::size_t index = 0; index < suspects; ++index)
    selectors.push_back(add_with_selector(formula, network, ConstraintId(index)));
  return search::find_core(formula, tcsp::weights_to_decide(network), selectors, conflicts, control);
}

}  // namespace taut::explain
