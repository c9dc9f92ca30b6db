#include "tcsp/encoding.h"

#include <stdexcept>

namespace taut::tcsp {
namespace {

void encode_set(search::Formula& formula, Pair pair, std::span<const Interval> pieces) {
  formula.add_fact(Edge::lower(pair, pieces.front()));
  formula.add_fact(Edge::upper(pair, pieces.back()));
  for (std::size_t above = 1; above < pieces.size(); ++above) {
    formula.choice(Edge::upper(pair, pieces[above - 1]), Edge::lower(pair, pieces[above]));
  }
}

// A literal that implies the interval.
search::Literal selector(search::Formula& formula, Pair pair, Interval piece) {
  const Edge upper = Edge::upper(pair, piece);
  const Edge lower = Edge::lower(pair, piece);
  if (upper.bound.finite() != lower.bound.finite()) return formula.atom(upper.bound.finite() ? upper : lower);
  const search::Literal both = formula.boolean();
  if (upper.bound.finite()) {
    formula.add_clause({~both, formula.atom(upper)});
    formula.add_clause({~both, formula.atom(lower)});
  }
  return both;
}

}  // namespace

dbm::Weights weights_to_decide(const Network& network) {
  return all_closed(network.all_pieces()) ? dbm::Weights::integral() : dbm::Weights::dense(network.points());
}

search::Formula encode(const Network& network) {
  search::Formula formula(network.points());
  std::vector<search::Literal> clause;
  for (std::size_t index = 0; index < network.size(); ++index) {
    const std::span<const Term> terms = network.terms(ConstraintId(index));
    if (terms.size() == 1 && terms.front().count > 0) {
      encode_set(formula, terms.front().pair, network.pieces(terms.front()));
      continue;
    }
    clause.clear();
    for (const Term& term : terms) {
      for (const Interval piece : network.pieces(term)) clause.push_back(selector(formula, term.pair, piece));
    }
    formula.add_clause(clause);
  }
  formula.fuse_alternatives();
  return formula;
}

Choice choice_at(const Network& network, ConstraintId constraint, dbm::Weights weights, std::span<const Int128> times) {
  for (const Term& term : network.terms(constraint)) {
    const Int128 difference = times[term.pair.to] - times[term.pair.from];
    for (const Interval piece : network.pieces(term)) {
      if (piece.high.finite() && difference > weights.of(piece.high)) continue;
      if (!piece.low.finite() || -difference <= weights.of(piece.low.mirror())) return {term.pair, piece};
    }
  }
  throw std::logic_error("a solution breaks a constraint");
}

Scenario scenario_at(const Network& network, dbm::Weights weights, std::span<const Int128> times) {
  Scenario scenario;
  for (std::size_t index = 0; index < network.size(); ++index)
    scenario.push_back(choice_at(network, ConstraintId(index), weights, times));
  return scenario;
}

}  // namespace taut::tcsp
