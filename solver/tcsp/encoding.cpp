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

// A literal that implies the interval, which a proof knows as `variable`.
search::Literal selector(search::Formula& formula, Pair pair, Interval piece, search::Origins* origins,
                         proof::Literal variable) {
  const Edge upper = Edge::upper(pair, piece);
  const Edge lower = Edge::lower(pair, piece);
  if (upper.bound.finite() != lower.bound.finite()) return formula.atom(upper.bound.finite() ? upper : lower);
  const search::Literal both = formula.boolean();
  if (origins != nullptr) origins->name(both, variable);
  if (!upper.bound.finite()) return both;
  for (const Edge end : {upper, lower}) {
    formula.add_clause({~both, formula.atom(end)});
    if (origins != nullptr) origins->end_clause();
  }
  return both;
}

// There are origins exactly if there is a proof.
search::Formula encode_for(const Network& network, const Proving* proving, search::Origins* origins) {
  search::Formula formula(network.points());
  std::vector<search::Literal> clause;
  for (std::size_t index = 0; index < network.size(); ++index) {
    const std::span<const Term> terms = network.terms(ConstraintId(index));
    if (terms.size() == 1 && terms.front().count > 0) {
      encode_set(formula, terms.front().pair, network.pieces(terms.front()));
      continue;
    }
    clause.clear();
    proof::Literal variable = proving != nullptr ? proving->first_variable(ConstraintId(index)) : 0;
    for (const Term& term : terms) {
      for (const Interval piece : network.pieces(term))
        clause.push_back(selector(formula, term.pair, piece, origins, variable++));
    }
    formula.add_clause(clause);
    if (proving == nullptr) continue;
    origins->hints.push_back(proving->clause(ConstraintId(index)));
    origins->end_clause();
  }
  formula.fuse_alternatives(origins != nullptr ? &origins->fused : nullptr);
  return formula;
}

}  // namespace

dbm::Weights weights_to_decide(const Network& network) {
  return all_closed(network.all_pieces()) ? dbm::Weights::integral() : dbm::Weights::dense(network.points());
}

search::Formula encode(const Network& network) { return encode_for(network, nullptr, nullptr); }

Encoded::Encoded(const Network& network, const Proving* proving) {
  search::Origins origins;
  formula = encode_for(network, proving, proving != nullptr ? &origins : nullptr);
  if (proving == nullptr) return;
  origins.points = proving->points;
  dictionary_.emplace(formula, std::move(origins), proving->log);
}

bool holds_at(Pair pair, Interval range, dbm::Weights weights, std::span<const Int128> times) {
  const Int128 difference = times[pair.to] - times[pair.from];
  return (!range.high.finite() || difference <= weights.of(range.high)) &&
         (!range.low.finite() || -difference <= weights.of(range.low.mirror()));
}

Choice choice_at(const Network& network, ConstraintId constraint, dbm::Weights weights, std::span<const Int128> times) {
  for (const Term& term : network.terms(constraint)) {
    for (const Interval piece : network.pieces(term)) {
      if (holds_at(term.pair, piece, weights, times)) return {term.pair, piece};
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
