#include "search/formula.h"

#include <algorithm>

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
  const std::uint64_t hash = mixed(mixed(mixed(0, edge.from), edge.to), edge.bound.finite() ? edge.bound.value() : 0);
  const std::uint32_t variable = atoms_.find_or_add(hash, variables(), [&](std::uint32_t known) {
    const Edge own = meanings_[first_place(Literal::positive(Variable(known)))];
    return own.from == edge.from && own.to == edge.to && own.bound == edge.bound;
  });
  return variable < variables() ? Literal::positive(Variable(variable)) : add_variable(edge, edge.negated(), false);
}

PointId Formula::origin() const {
  std::vector<std::uint32_t> degrees(points_);
  for (const Edge fact : facts_) {
    ++degrees[fact.from];
    ++degrees[fact.to];
  }
  return PointId(std::ranges::max_element(degrees) - degrees.begin());
}

// A simple path leaves each point at most once.
Int128 Formula::longest_path(dbm::Weights weights) const {
  std::vector<Int128> longest(points_);
  for (const auto edges : {facts(), meanings()}) {
    for (const Edge edge : edges) {
      if (edge.bound.finite()) longest[edge.from] = std::max(longest[edge.from], magnitude(weights.of(edge.bound)));
    }
  }
  Int128 total = 0;
  for (const Int128 weight : longest) total += weight + 1;
  return total;
}

Formula Formula::restricted(std::span<const PointId> places, std::size_t count) const {
  Formula part = *this;
  part.points_ = count;
  part.facts_.clear();
  part.atoms_ = {};
  for (std::size_t variable = 0; variable < variables(); ++variable) {
    const std::span<Edge> edges(&part.meanings_[first_place(Literal::positive(Variable(variable)))], 4);
    bool is_inside = true;
    for (Edge& edge : edges) {
      if (!edge.bound.finite()) continue;
      edge = {places[edge.from], places[edge.to], edge.bound};
      is_inside = is_inside && edge.from.valid() && edge.to.valid();
    }
    if (is_inside) continue;
    std::ranges::fill(edges, Edge());
    part.is_choice_[variable] = false;
  }
  return part;
}

void Formula::fuse_alternatives(std::vector<Literal>* fused) {
  if (fused != nullptr) fused->resize(clauses());
  std::vector<std::uint32_t> mentions(variables());
  for (const Literal literal : literals_) ++mentions[literal.variable()];
  const auto bound = [&](Literal literal) { return meanings_[first_place(literal)].bound; };
  const auto is_lone_atom = [&](Literal literal) {
    return mentions[literal.variable()] == 1 && !is_choice(literal.variable()) && bound(literal).finite();
  };
  atoms_ = {};
  Formula rest;
  rest.reserve(0, literals_.size());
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
    if (fused != nullptr) (*fused)[index] = looser;
  }
  literals_ = std::move(rest.literals_);
  clause_starts_ = std::move(rest.clause_starts_);
}

}  // namespace taut::search
