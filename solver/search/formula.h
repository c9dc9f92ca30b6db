// Clauses over Booleans and difference bounds: what the search decides.
#pragma once

#include <span>
#include <vector>

#include "base/index_table.h"
#include "dbm/edge.h"

namespace taut::search {

using Variable = Id<struct VariableTag>;

class Literal {
 public:
  constexpr Literal() = default;
  static constexpr Literal positive(Variable variable) { return from_code(2 * variable); }
  static constexpr Literal from_code(std::uint32_t code) {
    Literal literal;
    literal.code_ = code;
    return literal;
  }

  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }
  [[nodiscard]] constexpr Variable variable() const { return Variable(code_ / 2); }
  [[nodiscard]] constexpr bool is_negated() const { return (code_ & 1) != 0; }
  [[nodiscard]] constexpr bool valid() const { return code_ != UINT32_MAX; }
  constexpr Literal operator~() const { return from_code(code_ ^ 1); }
  friend constexpr auto operator<=>(Literal, Literal) = default;

 private:
  std::uint32_t code_ = UINT32_MAX;
};

// Variable 0 is kept for the question "can this difference lie in this range?", whose meaning changes between calls.
inline constexpr Literal kQuery = Literal::positive(Variable(0));

// Each literal has two places for an edge.
constexpr std::uint32_t first_place(Literal literal) { return 2 * literal.code(); }
constexpr Literal owner_of(std::uint32_t place) { return Literal::from_code(place / 2); }

class Formula {
 public:
  explicit Formula(std::size_t points = 0) : points_(points) { boolean(); }

  // Room for so many more.
  void reserve(std::size_t variables, std::size_t literals) {
    meanings_.reserve(meanings_.size() + (4 * variables));
    literals_.reserve(literals_.size() + literals);
  }
  PointId add_point() { return PointId(points_++); }
  void add_fact(Edge edge);
  void add_clause(std::span<const Literal> literals);
  void add_clause(std::initializer_list<Literal> literals) { add_clause(std::span(literals)); }

  Literal boolean();
  // True exactly when the edge holds. An edge and its negation share one variable.
  Literal atom(Edge edge);
  // A choice between the two sides of a gap in the values of one difference.
  Literal choice(Edge if_true, Edge if_false);

  // Where a clause offers two atoms that occur nowhere else, one variable takes over: the looser bound holds, or else
  // its negation and the tighter bound do. The times that are solutions stay the same. The literals of both atoms lose
  // their meaning, and `atom` gives new ones from then on. `fused` gets, for each clause that there was, the literal
  // that took it over, if any.
  void fuse_alternatives(std::vector<Literal>* fused = nullptr);

  [[nodiscard]] std::size_t points() const { return points_; }
  [[nodiscard]] std::size_t variables() const { return is_choice_.size(); }
  [[nodiscard]] std::span<const Edge> facts() const { return facts_; }
  // The edges that literals demand, each in one of its two places.
  [[nodiscard]] std::span<const Edge> meanings() const { return meanings_; }
  [[nodiscard]] bool is_choice(Variable variable) const { return is_choice_[variable]; }
  // The edge that a solution must meet if the literal is to be true. Any other edge only excludes the other side.
  [[nodiscard]] Edge demand_of(Literal side) const {
    const Edge second = meanings_[first_place(side) + 1];
    return second.bound.finite() ? second : meanings_[first_place(side)];
  }
  [[nodiscard]] bool has_edges(Variable variable) const {
    return meanings_[first_place(Literal::positive(variable))].bound.finite();
  }
  // The point that most facts mention.
  [[nodiscard]] PointId origin() const;
  // No simple path of edges weighs more in magnitude.
  [[nodiscard]] Int128 longest_path(dbm::Weights weights) const;
  // The same variables and clauses over some of the points, and no facts. `places` has the new number of each point
  // that stays. A variable with an edge at any other point becomes a plain Boolean.
  [[nodiscard]] Formula restricted(std::span<const PointId> places, std::size_t count) const;

  [[nodiscard]] std::size_t clauses() const { return clause_starts_.size() - 1; }
  [[nodiscard]] std::span<const Literal> clause(std::size_t index) const {
    return {literals_.data() + clause_starts_[index], literals_.data() + clause_starts_[index + 1]};
  }

 private:
  Literal add_variable(Edge if_true, Edge if_false, bool is_choice);

  std::size_t points_;
  std::vector<Edge> facts_;
  std::vector<Edge> meanings_;
  std::vector<bool> is_choice_;
  std::vector<Literal> literals_;
  std::vector<std::uint32_t> clause_starts_{0};
  IndexTable atoms_;  // their variables
};

}  // namespace taut::search
