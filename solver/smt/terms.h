// Boolean combinations of difference bounds with rational constants, as a graph in which equal terms are one node.
//
// Operands are older than the nodes that use them, so every pass over a term is a loop and needs no recursion.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/rational.hpp>
#include <map>

#include "search/formula.h"

namespace taut::smt {

// Arithmetic on these throws std::overflow_error, and never wraps.
enum class Domain : std::uint8_t { integers, reals };

using Whole = boost::multiprecision::checked_int128_t;
using Rational = boost::rational<Whole>;

// A node, or its negation.
using Truth = search::Literal;

// Point 0 is the number zero.
inline constexpr PointId kOrigin = PointId(0);

struct Node {
  enum class Kind : std::uint8_t { variable, all, differ, choose, at_most, below };

  Kind kind = Kind::all;
  std::vector<Truth> operands{};  // of `choose`: the condition, then its two outcomes
  // Of a bound: `to - from` is at most, or below, numerator / denominator.
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  [[nodiscard]] bool is_bound() const { return kind >= Kind::at_most; }
  friend auto operator<=>(const Node&, const Node&) = default;
};

// What is not listed is false, or zero.
struct Valuation {
  std::map<std::uint32_t, bool> booleans;  // by node
  std::map<std::uint32_t, Rational> numbers;

  [[nodiscard]] Rational of(std::uint32_t point) const {
    const auto found = numbers.find(point);
    return found == numbers.end() ? Rational() : found->second;
  }
};

class Terms {
 public:
  // The conjunction of nothing.
  static constexpr Truth kTrue = Truth::from_code(0);

  Terms() { intern({}); }

  Truth new_boolean();
  PointId new_number() { return PointId(++numbers_); }

  Truth all(std::vector<Truth> operands);
  Truth any(std::vector<Truth> operands);
  Truth differ(Truth a, Truth b);
  Truth choose(Truth condition, Truth then, Truth otherwise);
  // Throws std::overflow_error if the limit has more than 18 digits above or below its fraction bar.
  Truth bound(Pair pair, const Rational& limit, bool is_strict);

  [[nodiscard]] const Node& operator[](std::uint32_t node) const { return *nodes_[node]; }
  // The nodes of these terms, ascending.
  [[nodiscard]] std::vector<std::uint32_t> nodes_under(std::span<const Truth> roots) const;
  // By the definitions alone. This is the checker of models, and shares nothing with the search.
  [[nodiscard]] std::vector<bool> evaluate(std::span<const Truth> roots, const Valuation& valuation) const;

 private:
  Truth intern(Node node);

  std::map<Node, Truth> known_;
  std::vector<const Node*> nodes_;
  std::uint32_t numbers_ = 0;
};

}  // namespace taut::smt
