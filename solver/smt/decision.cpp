#include "smt/decision.h"

#include <numeric>
#include <set>
#include <unordered_map>

#include "search/stealing.h"

#include "base/limits.h"

namespace taut::smt {
namespace {

class Encoding {
 public:
  Encoding(const Terms& terms, std::span<const Truth> asserted, Domain domain) : terms_(terms), domain_(domain) {
    lay_out_points(terms.nodes_under(asserted));
    std::vector<std::vector<Truth>> clauses;
    std::vector<Truth> mentioned;
    for (const Truth term : conjuncts(asserted)) {
      if (const Node& node = terms[term.variable()]; node.is_bound()) {
        formula_.add_fact(term.is_negated() ? edge_of(node).negated() : edge_of(node));
        continue;
      }
      clauses.push_back(conjuncts(std::array{~term}));
      mentioned.insert(mentioned.end(), clauses.back().begin(), clauses.back().end());
    }
    for (const std::uint32_t id : terms.nodes_under(mentioned)) literals_.emplace(id, define(terms[id]));
    for (const std::vector<Truth>& excluded : clauses) formula_.add_clause(negated_literals(excluded));
    formula_.fuse_alternatives();
  }

  [[nodiscard]] const search::Formula& formula() const { return formula_; }
  [[nodiscard]] dbm::Weights weights() const {
    return domain_ == Domain::integers ? dbm::Weights::integral() : dbm::Weights::dense(formula_.points());
  }

  [[nodiscard]] Valuation valuation(search::Search& search) const {
    Valuation result;
    for (const auto& [id, literal] : literals_) {
      if (terms_[id].kind == Node::Kind::variable) result.booleans[id] = search.is_true(literal);
    }
    std::vector<Int128> times;
    search.theory().solution(times);
    const Whole unit(weights().of(Cut::above(scale_)));
    const Int128 zero = times[points_.at(kOrigin)];
    for (const auto& [number, point] : points_) result.numbers[number] = Rational(Whole(times[point] - zero), unit);
    return result;
  }

 private:
  void lay_out_points(std::span<const std::uint32_t> nodes) {
    const auto require = [](Int128 ticks) {
      if (ticks >= kMaxTicks) limit("smt-sum-size").exceed();
      return static_cast<Ticks>(ticks);
    };
    for (const std::uint32_t id : nodes) {
      const Ticks denominator = domain_ == Domain::reals ? terms_[id].denominator : 1;
      scale_ = require(Int128{scale_} / std::gcd(scale_, denominator) * denominator);
    }
    points_[kOrigin] = formula_.add_point();
    std::vector<Ticks> longest;
    for (const std::uint32_t id : nodes) {
      const Node& node = terms_[id];
      if (!node.is_bound()) continue;
      for (const std::uint32_t number : {node.from, node.to}) {
        if (!points_.contains(number)) points_[number] = formula_.add_point();
        longest.resize(formula_.points());
        Ticks& own = longest[points_[number]];
        own = std::max(own, require(1 + (Int128{magnitude(node.numerator)} * scale_ / node.denominator)));
      }
    }
    require(std::accumulate(longest.begin(), longest.end(), Int128{0}));
  }

  [[nodiscard]] Edge edge_of(const Node& node) const {
    const bool is_strict = node.kind == Node::Kind::below;
    Edge edge{points_.at(node.from), points_.at(node.to)};
    if (domain_ == Domain::reals) {
      edge.bound = Cut::beside(node.numerator * (scale_ / node.denominator), !is_strict);
    } else {
      const auto [quotient, rest] = std::div(node.numerator - (is_strict ? 1 : 0), node.denominator);
      edge.bound = Cut::above(quotient - (rest < 0 ? 1 : 0));
    }
    return edge;
  }

  [[nodiscard]] std::vector<Truth> conjuncts(std::span<const Truth> roots) const {
    std::vector<Truth> found;
    std::set<Truth> seen;
    for (std::vector<Truth> todo(roots.rbegin(), roots.rend()); !todo.empty();) {
      const Truth term = todo.back();
      todo.pop_back();
      if (!seen.insert(term).second) continue;
      if (const Node& node = terms_[term.variable()]; node.kind == Node::Kind::all && !term.is_negated()) {
        todo.insert(todo.end(), node.operands.rbegin(), node.operands.rend());
      } else {
        found.push_back(term);
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<search::Literal> negated_literals(std::span<const Truth> operands) const {
    std::vector<search::Literal> literals;
    for (const Truth term : operands) {
      const search::Literal literal = literals_.at(term.variable());
      literals.push_back(term.is_negated() ? literal : ~literal);
    }
    return literals;
  }

  search::Literal define(const Node& node) {
    if (node.is_bound()) return formula_.atom(edge_of(node));
    const search::Literal self = formula_.boolean();
    std::vector<search::Literal> nots = negated_literals(node.operands);
    if (node.kind == Node::Kind::all) {
      for (const search::Literal fails : nots) formula_.add_clause({~self, ~fails});
      nots.push_back(self);
      formula_.add_clause(nots);
    } else if (node.kind != Node::Kind::variable) {
      // Two terms differ if the first chooses between the second's negation and the second.
      if (node.kind == Node::Kind::differ) nots.insert(nots.begin() + 1, ~nots[1]);
      formula_.add_clause({nots[0], nots[1], self});
      formula_.add_clause({nots[0], ~nots[1], ~self});
      formula_.add_clause({~nots[0], nots[2], self});
      formula_.add_clause({~nots[0], ~nots[2], ~self});
    }
    return self;
  }

  const Terms& terms_;
  Domain domain_;
  search::Formula formula_;
  Ticks scale_ = 1;
  std::unordered_map<std::uint32_t, PointId> points_;
  std::unordered_map<std::uint32_t, search::Literal> literals_;
};

}  // namespace

std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, Control& control) {
  const Encoding encoding(terms, asserted, domain);
  std::optional<Valuation> model;
  search::solve_formula(encoding.formula(), {encoding.weights()}, control,
                        [&](search::Search& finder) { model = encoding.valuation(finder); });
  if (model && std::ranges::count(terms.evaluate(asserted, *model), false) > 0)
    throw std::logic_error("the checker rejected a model");
  return model;
}

std::optional<bool> decide_within(const Terms& terms, std::span<const Truth> asserted, Domain domain, Meter& meter,
                                  Control& control) {
  const Encoding encoding(terms, asserted, domain);
  return search::solve_within(encoding.formula(), encoding.weights(), meter, control);
}

}  // namespace taut::smt
