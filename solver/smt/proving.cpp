#include "smt/proving.h"

#include "dbm/potential.h"

namespace taut::smt {

Proving::Proving(const Terms& terms, std::span<const Truth> asserted, proof::Log& log)
    : terms_(terms), log_(log), first_clauses_(terms.size()), visits_(terms.size()) {
  proof::Clause next = 1;
  for (const std::uint32_t node : terms.nodes_under(asserted)) {
    first_clauses_[node] = next;
    next += static_cast<proof::Clause>(clauses_of(node));
  }
}

std::size_t Proving::clauses_of(std::uint32_t node) const {
  if (terms_[node].kind == Node::Kind::all) return terms_.operands(node).size() + 1;
  return terms_.operands(node).empty() ? 0 : 4;
}

void Proving::note_gate(std::uint32_t node, search::Literal boolean) {
  origins.name(boolean, static_cast<proof::Literal>(node + 1));
  for (std::size_t index = 0; index < clauses_of(node); ++index) {
    origins.hints.push_back(first_clauses_[node] + static_cast<proof::Clause>(index));
    origins.end_clause();
  }
}

// If the clause is false, so is each disjunction that was flattened into it, from the innermost on.
void Proving::note_clause(Truth term) {
  const auto visit = static_cast<std::uint32_t>(origins.hint_ends.size());
  const auto enter = [&](Truth own) {
    if (own.is_negated() || terms_[own.variable()].kind != Node::Kind::all) return;
    if (std::exchange(visits_[own.variable()], visit) != visit) gates_.push_back(own.variable());
  };
  gates_.clear();
  enter(~term);
  for (std::size_t next = 0; next < gates_.size();) std::ranges::for_each(terms_.operands(gates_[next++]), enter);
  std::ranges::sort(gates_);
  for (const std::uint32_t gate : gates_)
    origins.hints.push_back(first_clauses_[gate] + static_cast<proof::Clause>(terms_.operands(gate).size()));
  origins.end_clause();
}

void Proving::add_common_bound(Edge edge, std::span<const Truth> excluded,
                               std::span<const std::vector<Edge>> alternatives, std::span<const PointId> points,
                               dbm::Weights weights) {
  const auto original = [&](PointId own) { return origins.points[points[own]]; };
  const Edge claimed{original(edge.from), original(edge.to), edge.bound};
  for (std::size_t index = 0; index < excluded.size(); ++index) {
    const search::Variable node = excluded[index].variable();
    step_.begin("bound").number(literal_of(~excluded[index])).bound(claimed).word(" :");
    for (proof::Clause clause = first_clauses_[node]; const Truth operand : terms_.operands(node)) {
      if (terms_[operand.variable()].is_bound()) step_.number(clause);
      ++clause;
    }
    std::vector<Edge> edges = alternatives[index];
    edges.push_back(edge.negated());
    std::vector<PointId> cycle = dbm::negative_cycle(points.size(), edges, weights);
    std::ranges::transform(cycle, cycle.begin(), original);
    log_.add(step_.cycle(0, cycle));
  }
  step_.begin("bound 0").bound(claimed).word(" :");
  for (const proof::Clause hint : std::span(origins.hints).subspan(origins.hint_ends.end()[-2])) step_.number(hint);
  log_.add(step_);
}

// The question's tick is the least common denominator of its bounds.
void add_model(const Terms& terms, std::span<const Truth> asserted, const Valuation& model, Domain domain,
               proof::Log& log) {
  Whole ticks = 1;
  std::vector<Truth> gates;
  for (const std::uint32_t node : terms.nodes_under(asserted)) {
    if (!terms[node].is_bound()) {
      gates.push_back(Truth::positive(search::Variable(node)));
    } else if (domain == Domain::reals && terms[node].denominator != 1) {
      ticks = lcm(ticks, terms.limit_of(terms[node]).denominator());
    }
  }
  proof::Step step("times");
  if (model.large.empty()) {
    // The model counts in weights, of which a whole number make a tick.
    step.time(model.denominator / static_cast<Int128>(ticks));
    for (std::uint32_t point = 0; point < terms.points(); ++point) step.time(model.numerator_of(point));
  } else {
    Whole steps = 1;
    for (const Rational& value : model.large) steps = lcm(steps, (value * ticks).denominator());
    step.word(" ").word(steps.str());
    for (std::uint32_t point = 0; point < terms.points(); ++point)
      step.word(" ").word((model.of(point) * ticks * steps).numerator().str());
  }
  step.word(" :");
  for (std::size_t index = 0; const bool holds : terms.evaluate(gates, model)) {
    if (holds) step.number(gates[index].variable() + 1);
    ++index;
  }
  log.add(step);
}

}  // namespace taut::smt
