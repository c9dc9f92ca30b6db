// Where the encoding of some terms stands in the question that a proof is about.
//
// The question has one variable for each node. Its clauses are those of each gate under the assertions, in the order of
// the nodes and as Encoding::define has them.
#pragma once

#include "search/dictionary.h"
#include "smt/terms.h"

namespace taut::smt {

class Proving {
 public:
  Proving(const Terms& terms, std::span<const Truth> asserted, proof::Log& log);

  // The encoder calls these as it goes.
  void note_point(std::uint32_t number) { origins.points.emplace_back(number); }
  // The node has got a plain Boolean, and its clauses.
  void note_gate(std::uint32_t node, search::Literal boolean);
  // The assertion has become one clause.
  void note_clause(Truth term);
  // The edge follows from each alternative of that clause, whose bounds are these. All have their own numbers for
  // these points of the formula.
  void add_common_bound(Edge edge, std::span<const Truth> excluded, std::span<const std::vector<Edge>> alternatives,
                        std::span<const PointId> points, dbm::Weights weights);

  search::Origins origins;

 private:
  static proof::Literal literal_of(Truth term) {
    return static_cast<proof::Literal>(term.variable() + 1) * (term.is_negated() ? -1 : 1);
  }
  [[nodiscard]] std::size_t clauses_of(std::uint32_t node) const;

  const Terms& terms_;
  proof::Log& log_;
  std::vector<proof::Clause> first_clauses_;  // by node
  std::vector<std::uint32_t> gates_;
  std::vector<std::uint32_t> visits_;  // by node: the last clause that has met it
  proof::Step step_;
};

// Logs the model as the times of a solution.
void add_model(const Terms& terms, std::span<const Truth> asserted, const Valuation& model, Domain domain,
               proof::Log& log);

}  // namespace taut::smt
