#include "smt/large.h"

#include "dbm/slack_graph.h"
#include "search/solving.h"
#include "search/stealing.h"

namespace taut::smt {
namespace {

class LargeTheory final : public search::Theory {
 public:
  // Among reals, a strict bound gives up one step, and no simple path has enough of them to make up a whole tick.
  LargeTheory(const Terms& terms, const Encoding& encoding, Domain domain, const Control& control)
      : control_(control), bounds_(2 * encoding.formula().variables()), graph_(terms.points()) {
    std::vector<std::uint32_t> nodes;
    for (std::uint32_t id = 0; id < encoding.literals().size(); ++id) {
      if (terms[id].is_bound() && encoding.literals()[id].valid()) nodes.push_back(id);
    }
    if (domain == Domain::reals) {
      for (const std::uint32_t id : nodes) {
        control.check();
        steps_ = lcm(steps_, terms.limit_of(terms[id]).denominator());
      }
      // A power of ten keeps the values decimals.
      for (std::size_t strict = terms.points(); strict > 0; strict /= 10) steps_ *= 10;
    }
    for (const std::uint32_t id : nodes) {
      control.check();
      const Node& node = terms[id];
      const Rational limit = terms.limit_of(node);
      const Whole top = (limit.numerator() * steps_) - (node.kind == Node::Kind::below ? 1 : 0);
      const Whole weight = (top / limit.denominator()) - (top % limit.denominator() < 0 ? 1 : 0);
      const Pair pair{PointId(node.from), PointId(node.to)};
      bounds_[encoding.literals()[id].code()] = {pair, weight};
      bounds_[(~encoding.literals()[id]).code()] = {pair.reversed(), -weight - 1};
    }
  }

  [[nodiscard]] std::unique_ptr<Theory> clone() const override { return std::make_unique<LargeTheory>(*this); }

  void push_level() override { levels_.push_back(graph_.edges()); }

  void pop_to_level(std::size_t level) override {
    graph_.keep(levels_[level]);
    levels_.resize(level);
  }

  bool assume(search::Literal literal) override {
    control_.check();
    const auto& [pair, weight] = bounds_[literal.code()];
    return !pair.from.valid() || graph_.add(pair, weight, literal.code(), [](PointId /*point*/, auto /*side*/) {});
  }

  void explain_conflict(Marks /*marks*/, std::vector<search::Literal>& clause) override {
    graph_.for_each_on_cycle([&](std::uint32_t code) { clause.push_back(~search::Literal::from_code(code)); });
    if (keeps_walks) graph_.list_cycle(walk);
  }

  [[nodiscard]] search::Literal roomier(search::Variable variable) const override {
    const search::Literal positive = search::Literal::positive(variable);
    const auto& [pair, weight] = bounds_[positive.code()];
    return pair.from.valid() && graph_.slack(pair, weight) >= 0 ? positive : ~positive;
  }

  [[nodiscard]] std::vector<Rational> values() const {
    std::vector<Rational> all;
    for (const Whole& time : graph_.times()) all.emplace_back(time - graph_.times()[kOrigin], steps_);
    return all;
  }

 private:
  struct Bound {
    Pair pair;
    Whole weight;
  };

  const Control& control_;
  Whole steps_ = 1;            // in 1
  std::vector<Bound> bounds_;  // by literal
  dbm::SlackGraph<Whole> graph_;
  std::vector<std::size_t> levels_;
};

}  // namespace

std::optional<Valuation> solve_large(const Terms& terms, const Encoding& encoding, Domain domain, Control& control,
                                     search::Trace trace) {
  search::Search search(encoding.formula(), std::make_unique<LargeTheory>(terms, encoding, domain, control), trace);
  std::optional<Valuation> model;
  search::solve_by_stealing(search, control, [&](search::Search& finder) {
    model = Valuation{{}, {}, 1, dynamic_cast<LargeTheory&>(finder.theory()).values()};
    for (const search::Literal literal : encoding.literals())
      model->booleans.push_back(literal.valid() && finder.is_true(literal));
  });
  control.count(search.take_statistics());
  return model;
}

std::optional<bool> solve_large_within(const Terms& terms, const Encoding& encoding, Domain domain, Meter& meter,
                                       Control& control) {
  if (meter.is_spent()) return std::nullopt;
  const std::size_t size = encoding.formula().variables() + terms.points();
  meter.spend(cost::formula(size));
  search::Search search(encoding.formula(), std::make_unique<LargeTheory>(terms, encoding, domain, control));
  return search::finish_within(search, cost::decision(size), meter, control);
}

}  // namespace taut::smt
