// A conjunction of terms as a formula for the search (Tseitin, 1968).
//
// A bound that is asserted outright becomes a fact, and a disjunction a clause, so temporal problems get no extra
// variables. Rational bounds are scaled by their common denominator.
#pragma once

#include "search/solution.h"
#include "smt/proving.h"

namespace taut::smt {

class Encoding {
 public:
  // There is room for `spare` points that the terms do not mention, and for the fractions of the `later` terms.
  Encoding(const Terms& terms, std::span<const Truth> asserted, Domain domain, std::size_t spare = 0,
           std::span<const Truth> later = {}, Proving* proving = nullptr);

  // Whether sums of the bounds could overflow. Then each bound is a plain Boolean, which large.h gives its meaning.
  [[nodiscard]] bool is_large() const { return is_large_; }
  [[nodiscard]] const search::Formula& formula() const { return formula_; }
  [[nodiscard]] dbm::Weights weights() const {
    return domain_ == Domain::integers ? dbm::Weights::integral() : dbm::Weights::dense(most_points_);
  }
  // The ticks of 1.
  [[nodiscard]] Ticks scale() const { return scale_; }
  [[nodiscard]] Valuation valuation(const search::Solution& solution) const;
  // By node. Not valid for one that has no literal.
  [[nodiscard]] std::span<const search::Literal> literals() const { return literals_; }

  // Gives one more term a literal, and asserts nothing. Nothing if its numbers or points do not fit in any more.
  std::optional<search::Literal> add(Truth term);
  PointId point_of(std::uint32_t number);

 private:
  bool find_scale(std::span<const std::uint32_t> nodes);
  [[nodiscard]] bool is_conjunction(Truth term) const {
    return !term.is_negated() && terms_[term.variable()].kind == Node::Kind::all;
  }
  bool admit(const Node& node);
  [[nodiscard]] Edge edge_of(Truth bound) const;
  // Appends them to `found`, each once.
  void add_conjuncts(std::span<const Truth> roots, std::vector<Truth>& found);
  void add_common_bounds(std::span<const Truth> excluded);
  [[nodiscard]] search::Literal literal_of(Truth term) const {
    return term.is_negated() ? ~literals_[term.variable()] : literals_[term.variable()];
  }
  void define(std::uint32_t id);

  const Terms& terms_;
  Domain domain_;
  Proving* proving_;
  search::Formula formula_;
  bool is_large_ = false;
  Ticks scale_ = 1;
  std::size_t most_points_ = SIZE_MAX;
  std::vector<PointId> points_;  // by the terms' points
  std::vector<Ticks> longest_;   // the same: the largest bound there
  Int128 extent_ = 0;            // the sum of those
  std::vector<search::Literal> literals_;
  std::vector<std::uint32_t> visits_;  // by term, the last walk that met it
  std::uint32_t visit_ = 0;
  std::vector<Truth> todo_;
  std::vector<search::Literal> clause_;
};

}  // namespace taut::smt
