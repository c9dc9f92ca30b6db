#include "claims/questions.h"

namespace taut::claims {
namespace {

using verify::Literal;

verify::Atom atom_of(Pair pair, Interval range) {
  verify::Atom atom{pair.from, pair.to};
  if (range.low.finite()) atom.low = (2 * range.low.value()) + (range.low.is_above() ? 1 : 0);
  if (range.high.finite()) atom.high = (2 * range.high.value()) - (range.high.is_above() ? 0 : 1);
  return atom;
}

// The last cell that meets the bound, if 1 has so many ticks.
verify::Integer last_cell_of(const smt::Terms& terms, const smt::Node& bound, const Whole& ticks) {
  const int strictness = bound.kind == smt::Node::Kind::below ? 1 : 0;
  if (bound.denominator == 1 && ticks == 1) return verify::Integer(bound.numerator) + bound.numerator - strictness;
  const Rational limit = terms.limit_of(bound) * ticks;
  const auto [whole, rest] = verify::Integer(limit.numerator()).divided_by(verify::Integer(limit.denominator()));
  // Only among integers can it lie between two ticks.
  return whole + whole - (rest == 0 ? strictness : 0);
}

Literal literal_of(smt::Truth term) { return (Literal{term.variable()} + 1) * (term.is_negated() ? -1 : 1); }

void define_gate(const smt::Terms& terms, std::uint32_t node, verify::Clauses& clauses) {
  const Literal self = Literal{node} + 1;
  const std::span<const smt::Truth> operands = terms.operands(node);
  if (terms[node].kind == smt::Node::Kind::all) {
    std::vector<Literal> some_fails{self};
    for (const smt::Truth operand : operands) {
      clauses.add(std::array{-self, literal_of(operand)});
      some_fails.push_back(-literal_of(operand));
    }
    clauses.add(some_fails);
  } else if (!operands.empty()) {
    const Literal condition = literal_of(operands.front());
    const Literal otherwise = literal_of(operands.back());
    const Literal then = terms[node].kind == smt::Node::Kind::differ ? -otherwise : literal_of(operands[1]);
    clauses.add(std::array{-condition, -then, self});
    clauses.add(std::array{-condition, then, -self});
    clauses.add(std::array{condition, -otherwise, self});
    clauses.add(std::array{condition, otherwise, -self});
  }
}

}  // namespace

verify::Question question_of(const Network& network, const tcsp::Targets& targets) {
  verify::Question question{network.points()};
  question.variables.reserve(network.all_pieces().size() + 1);
  std::vector<Literal> clause;
  for (std::size_t index = 0; index < network.size(); ++index) {
    clause.clear();
    for (const Term& term : network.terms(ConstraintId(index))) {
      for (const Interval piece : network.pieces(term)) {
        clause.push_back(std::ssize(question.variables));
        question.variables.emplace_back(atom_of(term.pair, piece));
      }
    }
    question.clauses.add(clause);
  }
  for (std::size_t index = 0; index < targets.size(); ++index) {
    std::vector<verify::Atom>& ranges = question.targets.emplace_back();
    for (const Interval piece : targets.values[index].pieces()) ranges.push_back(atom_of(targets.pairs[index], piece));
  }
  return question;
}

verify::Question question_of(const smt::Terms& terms, std::span<const smt::Truth> asserted, smt::Domain domain) {
  verify::Question question{terms.points(), domain == smt::Domain::integers};
  const std::vector<std::uint32_t> nodes = terms.nodes_under(asserted);
  Whole ticks = 1;
  for (const std::uint32_t node : nodes) {
    if (!question.is_over_integers && terms[node].denominator != 1)
      ticks = lcm(ticks, terms.limit_of(terms[node]).denominator());
  }
  question.variables.resize(terms.size() + 1);
  for (const std::uint32_t node : nodes) {
    if (terms[node].is_bound())
      question.variables[node + 1] = {terms[node].from, terms[node].to, {}, last_cell_of(terms, terms[node], ticks)};
    define_gate(terms, node, question.clauses);
  }
  // What is asserted is true, and so are the operands of a true conjunction.
  std::vector<bool> is_stated(2 * terms.size());
  for (std::vector<smt::Truth> todo(asserted.begin(), asserted.end()); !todo.empty();) {
    const smt::Truth term = todo.back();
    todo.pop_back();
    if (is_stated[term.code()]) continue;
    is_stated[term.code()] = true;
    question.clauses.add(std::array{literal_of(term)});
    if (!term.is_negated() && terms[term.variable()].kind == smt::Node::Kind::all)
      std::ranges::copy(terms.operands(term.variable()), std::back_inserter(todo));
  }
  return question;
}

}  // namespace taut::claims
