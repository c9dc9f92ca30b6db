// Boolean combinations of difference bounds with rational constants, as a graph in which equal terms are one node.
//
// Operands are older than the nodes that use them, so every pass over a term is a loop and needs no recursion.
#pragma once

#include <boost/container/small_vector.hpp>

#include <map>

#include "base/rational.h"
#include "search/formula.h"

namespace taut::smt {

enum class Domain : std::uint8_t { integers, reals };

// A node, or its negation.
using Truth = search::Literal;
using Truths = boost::container::small_vector<Truth, 8>;

// Point 0 is the number zero.
inline constexpr PointId kOrigin = PointId(0);

struct Node {
  enum class Kind : std::uint8_t { variable, all, differ, choose, at_most, below };

  Kind kind = Kind::all;
  // Of a bound: `to - from` is at most, or below, numerator / denominator. If those have more than 18 digits, the
  // denominator is 0, and Terms::limit_of has them.
  // Of any other node, `from` and `to` are the ends of its operands among all.
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  [[nodiscard]] bool is_bound() const { return kind >= Kind::at_most; }
};

// What lies beyond the lists is false, or zero.
struct Valuation {
  std::vector<bool> booleans;      // by node
  std::vector<Int128> numerators;  // by point
  Int128 denominator = 1;
  std::vector<Rational> large{};  // by point, in place of the numerators

  [[nodiscard]] Int128 numerator_of(std::uint32_t point) const {
    return point < numerators.size() ? numerators[point] : 0;
  }
  [[nodiscard]] Rational of(std::uint32_t point) const {
    return point < large.size() ? large[point] : Rational(Whole(numerator_of(point)), Whole(denominator));
  }
};

class Terms {
 public:
  // The conjunction of nothing.
  static constexpr Truth kTrue = Truth::from_code(0);

  Terms() { intern({}); }

  Truth new_boolean();
  PointId new_number() { return PointId(++numbers_); }

  // A term that no other will use need not be looked for, nor be found again.
  enum class Use : std::uint8_t { shared, once };
  Truth all(Truths operands, Use use = Use::shared);
  Truth any(Truths operands, Use use = Use::shared);
  Truth differ(Truth a, Truth b);
  Truth choose(Truth condition, Truth then, Truth otherwise);
  Truth bound(Pair pair, const Rational& limit, bool is_strict);
  Truth bound(Pair pair, std::int64_t numerator, std::int64_t denominator, bool is_strict);

  [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  // Of `choose`: the condition, then its two outcomes.
  [[nodiscard]] std::span<const Truth> operands(std::uint32_t id) const {
    const Node& node = nodes_[id];
    return node.is_bound() ? std::span<const Truth>()
                           : std::span(operands_.data() + node.from, operands_.data() + node.to);
  }
  [[nodiscard]] Rational limit_of(const Node& bound) const;
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t points() const { return numbers_ + 1; }
  // The nodes of these terms, ascending.
  [[nodiscard]] std::vector<std::uint32_t> nodes_under(std::span<const Truth> roots) const;
  // By the definitions alone. This is the checker of models, and shares nothing with the search.
  [[nodiscard]] std::vector<bool> evaluate(std::span<const Truth> roots, const Valuation& valuation) const;

 private:
  Truth append(Node node, std::span<const Truth> operands);
  Truth intern(Node node, std::span<const Truth> operands = {});

  std::vector<Truth> operands_;
  std::vector<Node> nodes_;
  IndexTable known_;
  std::vector<Rational> large_limits_;
  std::map<Rational, std::int64_t> large_places_;
  std::uint32_t numbers_ = 0;
};

}  // namespace taut::smt
