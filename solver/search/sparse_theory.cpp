#include "search/sparse_theory.h"

#include "dbm/potential.h"

namespace taut::search {
namespace {

class SparseTheory final : public Theory {
 public:
  SparseTheory(const Formula& formula, dbm::Weights weights, dbm::Potential facts)
      : weights_(weights),
        points_(formula.points()),
        meanings_(formula.meanings().begin(), formula.meanings().end()),
        graph_(std::move(facts)),
        fact_count_(graph_.edges()) {}

  [[nodiscard]] std::unique_ptr<Theory> clone() const override { return std::make_unique<SparseTheory>(*this); }

  void push_level() override { levels_.push_back(graph_.edges()); }

  void pop_to_level(std::size_t level) override {
    graph_.keep(levels_[level]);
    levels_.resize(level);
  }

  bool assume(Literal literal) override {
    const std::uint32_t place = first_place(literal);
    return add(graph_, meanings_[place], literal) && add(graph_, meanings_[place + 1], literal);
  }

  void explain_conflict(Marks /*marks*/, std::vector<Literal>& clause) override {
    for (const dbm::Potential::Label label : std::span(graph_.cycle()).subspan(1)) {
      if (const Literal literal = Literal::from_code(label); literal.valid()) clause.push_back(~literal);
    }
  }

  void explain(Implication /*implication*/, Marks /*marks*/, std::vector<Literal>& /*clause*/) override {
    throw std::logic_error("the sparse theory implies no literal");
  }

  // The side that moves the present solution less.
  [[nodiscard]] Literal roomier(Variable variable) const override {
    const auto slack = [&](Literal literal) -> Int128 {
      const Edge edge = meanings_[first_place(literal)];
      return edge.bound.finite() ? weights_.of(edge.bound) - (graph_.time(edge.to) - graph_.time(edge.from)) : 0;
    };
    const Literal positive = Literal::positive(variable);
    return slack(positive) > slack(~positive) ? positive : ~positive;
  }

  void solution(std::vector<Int128>& times) override {
    times.resize(points_);
    for (std::size_t point = 0; point < points_; ++point) times[point] = graph_.time(PointId(point));
  }

  void set_query(Pair pair, Interval range) override {
    meanings_[first_place(kQuery)] = Edge::upper(pair, range);
    meanings_[first_place(kQuery) + 1] = Edge::lower(pair, range);
  }

  // More edges would only slow down a theory that does not propagate.
  void exclude(Pair /*pair*/, Interval /*range*/) override {}

  void project(std::span<const Edge> edges, std::span<const Pair> pairs, std::size_t needed,
               std::span<Interval> values) override {
    dbm::Potential scenario = graph_;
    scenario.keep(fact_count_);
    for (const Edge edge : edges) {
      if (!add(scenario, edge, Literal())) throw std::logic_error("a scenario has no solution");
    }
    const auto bound = [&](Pair pair) {
      const std::optional<Int128> distance = scenario.distance(pair.from, pair.to);
      return distance ? weights_.cut(*distance) : Cut::infinity();
    };
    std::ranges::fill(values, Interval{kZero, kZero});
    values[needed] = {bound(pairs[needed].reversed()).mirror(), bound(pairs[needed])};
  }

 private:
  bool add(dbm::Potential& graph, Edge edge, Literal literal) const {
    return !edge.bound.finite() || graph.add(edge.from, edge.to, weights_.of(edge.bound), literal.code());
  }

  dbm::Weights weights_;
  std::size_t points_;
  std::vector<Edge> meanings_;
  dbm::Potential graph_;
  std::size_t fact_count_;
  std::vector<std::size_t> levels_;
};

}  // namespace

std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, Control& control) {
  dbm::Potential graph(formula.points());
  for (const std::uint32_t index : dbm::insertion_order(formula.points(), formula.facts())) {
    control.check();
    const Edge fact = formula.facts()[index];
    if (!graph.add(fact.from, fact.to, weights.of(fact.bound), Literal().code())) return nullptr;
  }
  return std::make_unique<SparseTheory>(formula, weights, std::move(graph));
}

}  // namespace taut::search
