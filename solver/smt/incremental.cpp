#include "smt/incremental.h"

#include "search/solving.h"
#include "smt/decision.h"
#include "smt/encoding.h"

namespace taut::smt {

class IncrementalSolver::Base {
 public:
  Base(const Terms& terms, std::span<const Truth> asserted, std::size_t size, Domain domain)
      : size_(size),
        domain_(domain),
        encoding_(terms, asserted.first(size), domain, kLeeway + terms.points(), asserted.subspan(size)),
        first_variables_(encoding_.formula().variables()) {}

  // `shared` is the length of what the question has in common with the last. A new base pays when this one has filled
  // up with the terms of old questions, or when much that stays is assumed again each time.
  [[nodiscard]] bool suits(std::size_t shared, Domain domain) const {
    return domain == domain_ && shared >= size_ && shared < size_ + (size_ / 16) + (kLeeway / 4) &&
           encoding_.formula().variables() < (2 * first_variables_) + kLeeway + (size_ / 4);
  }

  // The literals of the terms beyond the base, if they fit.
  std::optional<std::vector<search::Literal>> encode(std::span<const Truth> asserted, Control& control) {
    if (encoding_.is_large()) return std::nullopt;
    const search::TheoryOptions lazy{.weights = encoding_.weights(), .representation = search::Representation::sparse};
    if (!search_) search_.emplace(encoding_.formula(), lazy, control);
    std::vector<search::Literal> assumptions;
    for (const Truth term : asserted.subspan(size_)) {
      const std::optional<search::Literal> literal = encoding_.add(term);
      if (!literal) return std::nullopt;
      assumptions.push_back(*literal);
    }
    return assumptions;
  }

  std::optional<Valuation> solve(const std::vector<search::Literal>& assumptions, Control& control) {
    const search::Formula& formula = encoding_.formula();
    search_->grow();
    search_->suppose(assumptions);
    const search::Outcome outcome = search_->run_for(50 + (formula.variables() / 8), control);
    if (outcome == search::Outcome::unsatisfiable) return std::nullopt;
    if (outcome == search::Outcome::satisfiable) return encoding_.valuation(search::Solution::of(formula, *search_));
    search::Formula whole = formula;
    for (const search::Literal literal : assumptions)
      formula.has_edges(literal.variable()) ? whole.add_fact(formula.demand_of(literal)) : whole.add_clause({literal});
    const std::optional<search::Solution> solution = search::solve_formula(whole, {encoding_.weights()}, control);
    if (!solution) return std::nullopt;
    search_->steer(solution->literals(formula, encoding_.weights()));
    return encoding_.valuation(*solution);
  }

 private:
  static constexpr std::size_t kLeeway = 256;

  std::size_t size_;
  Domain domain_;
  Encoding encoding_;
  std::size_t first_variables_;
  std::optional<search::Search> search_;
};

IncrementalSolver::IncrementalSolver(const Terms& terms) : terms_(terms) {}

IncrementalSolver::~IncrementalSolver() = default;

std::optional<Valuation> IncrementalSolver::decide(std::span<const Truth> asserted, Domain domain, Control& control) {
  const std::size_t shared = std::ranges::mismatch(asserted, last_).in1 - asserted.begin();
  last_.assign(asserted.begin(), asserted.end());
  // An exception may leave the base half changed, so it is put back only at the end.
  std::unique_ptr<Base> base = std::move(base_);
  if (shared == 0) return smt::decide(terms_, asserted, domain, control);
  if (!base || !base->suits(shared, domain)) base = std::make_unique<Base>(terms_, asserted, shared, domain);
  const std::optional<std::vector<search::Literal>> assumptions = base->encode(asserted, control);
  if (!assumptions) return smt::decide(terms_, asserted, domain, control);
  std::optional<Valuation> model = base->solve(*assumptions, control);
  base_ = std::move(base);
  return model ? std::optional(checked(terms_, asserted, std::move(*model))) : std::nullopt;
}

}  // namespace taut::smt
