// Which literal to try next.
#include <algorithm>

#include "search/search.h"

namespace taut::search {

bool Search::has_open_clause(Variable variable) const {
  const auto& [starts, clauses] = *occurrences_;
  return std::any_of(
      clauses.data() + starts[variable], clauses.data() + starts[variable + 1], [&](std::uint32_t clause) {
        return std::ranges::none_of(formula_->clause(clause), [&](Literal literal) { return is_true(literal); });
      });
}

Literal Search::phase_of(Variable variable) {
  const Literal saved = phases_[variable];
  if (saved.valid() && !formula_->has_edges(variable)) return saved;
  // A lazy theory's solution is the better memory.
  if (is_lazy_ || !formula_->has_edges(variable)) return theory().roomier(variable);
  // Every second restart takes the side with less room. It fails sooner, which pays where there is no solution.
  if (restarts_ % 2 == 0) return ~theory().roomier(variable);
  return saved.valid() ? saved : theory().roomier(variable);
}

std::optional<Literal> Search::choose_broken() {
  theory().solution(times_);
  broken_.clear();
  guide_->find_broken(times_, values_, broken_);
  if (broken_.empty()) return std::nullopt;
  return std::ranges::max(broken_, {}, [&](Literal literal) { return order_.activity(literal.variable()); });
}

// Until its first restart, a search stays near the last solution.
std::optional<Literal> Search::choose() {
  for (const Variable variable : first_) {
    if (values_[Literal::positive(variable).code()] == 0) return theory().roomier(variable);
  }
  if (restarts_ == 1 && guide_ && is_true(kQuery) && guide_->has_only_gaps()) return choose_broken();
  if (is_lazy_) {
    theory().find_broken(woken_);
    for (const Variable choice : woken_) order_.insert(choice);
    woken_.clear();
  }
  while (!order_.empty()) {
    const Variable variable = order_.pop();
    const Need need = needs_[variable];
    if (values_[Literal::positive(variable).code()] != 0 || need == Need::never) continue;
    // Such a choice leaves the order until the solution breaks it.
    if (need == Need::if_broken && (restarts_ == 1 || order_.activity(variable) == 0) && theory().is_met(variable))
      continue;
    if (need != Need::by_clauses || has_open_clause(variable)) return phase_of(variable);
    skipped_.push_back(variable);
  }
  return std::nullopt;
}

}  // namespace taut::search
