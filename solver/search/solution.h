// A solution of a formula, and what it rests on.
#pragma once

#include "search/search.h"

namespace taut::search {

struct Solution {
  std::vector<Int128> times;  // one weight for each point
  std::vector<bool> truths;   // by variable; where a variable has edges, the times count

  // Of a search that has ended with `satisfiable`.
  static Solution of(const Formula& formula, Search& finder);

  [[nodiscard]] Literal literal_of(const Formula& formula, dbm::Weights weights, Variable variable) const;
  // That of each variable but the query's.
  [[nodiscard]] std::vector<Literal> literals(const Formula& formula, dbm::Weights weights) const;
  // Edges that it meets, the facts among them, and under which all times are a solution with the same Booleans.
  [[nodiscard]] std::vector<Edge> scenario(const Formula& formula, dbm::Weights weights) const;
};

}  // namespace taut::search
