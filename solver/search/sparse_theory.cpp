#include "search/sparse_theory.h"

#include "dbm/potential.h"
#include "dbm/slack_graph.h"
#include "search/choices.h"

namespace taut::search {
namespace {

class SparseTheory final : public Theory {
 public:
  // The times meet the facts.
  SparseTheory(const Formula& formula, dbm::Weights weights, std::vector<Int128> times)
      : formula_(formula),
        weights_(weights),
        choices_(std::make_shared<const Choices>(Choices{{{formula, &Edge::from}, {formula, &Edge::to}}})),
        graph_(times, formula.facts(), [&](Cut bound) { return weights.of(bound); }),
        home_(std::make_shared<const std::vector<Int128>>(std::move(times))),
        has_moved_(formula.points()),
        is_away_(formula.points()) {}

  [[nodiscard]] std::unique_ptr<Theory> clone() const override { return std::make_unique<SparseTheory>(*this); }

  void push_level() override { levels_.push_back(graph_.edges()); }

  void pop_to_level(std::size_t level) override {
    graph_.keep(levels_[level]);
    levels_.resize(level);
  }

  bool assume(Literal literal) override {
    const Edge* const edges = literal == kQuery ? query_.data() : &formula_.meanings()[first_place(literal)];
    return add(edges[0], literal) && add(edges[1], literal);
  }

  void explain_conflict(Marks /*marks*/, std::vector<Literal>& clause) override {
    graph_.for_each_on_cycle([&](Graph::Label label) {
      if (const Literal literal = Literal::from_code(label); literal.valid()) clause.push_back(~literal);
    });
    if (keeps_walks) graph_.list_cycle(walk);
  }

  // The side that moves the solution less.
  [[nodiscard]] Literal roomier(Variable variable) const override {
    const Literal positive = Literal::positive(variable);
    if (!formula_.has_edges(variable)) return ~positive;
    return slack(positive) >= std::min<Int128>(0, slack(~positive)) ? positive : ~positive;
  }

  void solution(std::vector<Int128>& times) override { times = graph_.times(); }

  [[nodiscard]] bool is_lazy() const override { return true; }

  [[nodiscard]] bool is_met(Variable choice) const override {
    return slack(Literal::positive(choice)) >= 0 || slack(~Literal::positive(choice)) >= 0;
  }

  void find_broken(std::vector<Variable>& choices) override {
    for (const auto& [point, side] : moved_) {
      has_moved_[point][side] = false;
      for (const Literal own : (*choices_)[side][point]) {
        if (!is_met(own.variable())) choices.push_back(own.variable());
      }
    }
    moved_.clear();
  }

  Interval values_near(Pair pair, Interval within) override {
    return {bound_near(pair.reversed(), within.low.mirror()).mirror(), bound_near(pair, within.high)};
  }

  void grow() override {
    graph_.grow(formula_.points());
    has_moved_.resize(formula_.points());
    is_away_.resize(formula_.points());
  }

  void go_home() override {
    for (const PointId point : away_) {
      graph_.set_time(point, (*home_)[point]);
      is_away_[point] = false;
    }
    away_.clear();
  }

  void set_query(Pair pair, Interval range) override { query_ = {Edge::upper(pair, range), Edge::lower(pair, range)}; }

  [[nodiscard]] Int128 time_of(PointId point) const override { return graph_.times()[point]; }
  [[nodiscard]] std::span<const PointId> away() const override { return away_; }

  void stretch(Pair pair, Int128 gain, Moves& moves) override {
    graph_.stretch(pair, gain, kQuery.code(), SidesTaken{*this},
                   [&](PointId point, Int128 time) { moves.emplace_back(point, time); });
  }

 private:
  using Graph = dbm::SlackGraph<Int128>;
  using Choices = std::array<ChoicesByPoint, 2>;  // by Graph::Side

  [[nodiscard]] Int128 slack(Literal literal) const {
    const Edge edge = formula_.demand_of(literal);
    return graph_.slack({edge.from, edge.to}, weights_.of(edge.bound));
  }

  bool add(Edge edge, Literal literal) {
    const auto moved = [&](PointId point, Graph::Side side) {
      if (!std::exchange(has_moved_[point][side], true)) moved_.emplace_back(point, side);
      if (!is_away_[point]) away_.push_back(point);
      is_away_[point] = true;
    };
    return !edge.bound.finite() || graph_.add({edge.from, edge.to}, weights_.of(edge.bound), literal.code(), moved);
  }

  // The edges of the solution's side of each choice, which the graph has only where a decision has added them.
  struct SidesTaken {
    const SparseTheory& theory;

    void operator()(PointId point, Graph::Side side, auto visit) const {
      for (const Literal own : (*theory.choices_)[side][point]) {
        if (theory.slack(own) < 0 || (own.is_negated() && theory.slack(~own) >= 0)) continue;
        const Edge edge = theory.formula_.demand_of(own);
        visit(side == Graph::kOut ? edge.to : edge.from, theory.weights_.of(edge.bound));
      }
    }
  };

  Cut bound_near(Pair pair, Cut most) {
    const Int128 limit = weights_.of(most);
    const Int128 distance = graph_.distance(pair, limit, kQuery.code(), SidesTaken{*this});
    return distance < limit ? weights_.cut(distance) : most;
  }

  const Formula& formula_;
  dbm::Weights weights_;
  std::shared_ptr<const Choices> choices_;
  std::array<Edge, 2> query_;
  Graph graph_;
  std::shared_ptr<const std::vector<Int128>> home_;
  std::vector<std::size_t> levels_;
  std::vector<std::array<bool, 2>> has_moved_;
  std::vector<std::pair<PointId, Graph::Side>> moved_;
  std::vector<bool> is_away_;
  std::vector<PointId> away_;
};

}  // namespace

std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, std::vector<Int128> home) {
  return std::make_unique<SparseTheory>(formula, weights, std::move(home));
}

std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, Control& control) {
  const std::optional<dbm::Potential> facts = dbm::Potential::of(formula.points(), formula.facts(), weights, control);
  return facts ? std::make_unique<SparseTheory>(formula, weights, facts->times()) : nullptr;
}

}  // namespace taut::search
