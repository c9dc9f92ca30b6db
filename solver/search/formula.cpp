#include "search/formula.h"

namespace taut::search {

void Formula::add_fact(Edge edge) {
  if (edge.bound.finite()) facts_.push_back(edge);
}

void Formula::add_clause(std::span<const Literal> literals) {
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  clause_starts_.push_back(literals_.size());
}

Literal Formula::add_variable(Edge if_true, Edge if_false, bool is_choice) {
  meanings_.insert(meanings_.end(), {if_true, Edge(), if_false, Edge()});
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

void Formula::fuse_alternatives() {
  std::vector<std::uint32_t> mentions(variables());
  for (const Literal literal : literals_) ++mentions[literal.variable()];
  const auto bound = [&](Literal literal) { return meanings_[first_place(literal)].bound; };
  const auto is_lone_atom = [&](Literal literal) {
    return mentions[literal.variable()] == 1 && !is_choice(literal.variable()) && bound(literal).finite();
  };
  Formula rest;
  for (std::size_t index = 0; index < clauses(); ++index) {
    const std::span<const Literal> literals = clause(index);
    if (literals.size() != 2 || !std::ranges::all_of(literals, is_lone_atom)) {
      rest.add_clause(literals);
      continue;
    }
    const auto [tighter, looser] = std::ranges::minmax(literals, {}, bound);
    meanings_[first_place(~looser) + 1] = meanings_[first_place(tighter)];
    meanings_[first_place(tighter)] = meanings_[first_place(~tighter)] = Edge();
    is_choice_[looser.variable()] = true;
  }
  literals_ = std::move(rest.literals_);
  clause_starts_ = std::move(rest.clause_starts_);
}

}  // namespace taut::search
