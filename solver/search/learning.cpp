// From a conflict to a learned clause and a jump back.
#include <algorithm>

#include "search/search.h"

namespace taut::search {
namespace {

constexpr unsigned kMinimiseDepth = 30;
constexpr std::uint32_t kSharedGlue = 3;

}  // namespace

// False literals that together imply the variable's value. The implied literal itself may be among them.
std::span<const Literal> Search::antecedents(Variable variable) {
  ClauseId& reason = assignments_[variable].reason;
  if (reason == kUnexplained) {
    // The inner vectors move whole, so spans of other explanations stay valid.
    if (explanations_.size() <= variable) explanations_.resize(variable + 1);
    explanations_[variable].clear();
    theory().explain(assignments_[variable].implication, marks_, explanations_[variable]);
    if (tracing_) {
      tracing_->walks.resize(explanations_.size());
      keep_walk(tracing_->walks[variable]);
    }
    reason = kExplained;
  }
  if (reason == kExplained) return explanations_[variable];
  return clauses_.literals(reason);
}

void Search::find_first_uip() {
  learned_.assign(1, Literal());
  std::size_t unresolved = 0;
  std::size_t index = trail_.size();
  for (std::span<const Literal> clause = conflict_;;) {
    for (const Literal literal : clause) {
      const Variable variable = literal.variable();
      if (marks_[variable] != 0 || assignments_[variable].level == 0 || is_true(literal)) continue;
      marks_[variable] = 1;
      order_.bump(variable);
      if (assignments_[variable].level == level()) {
        ++unresolved;
      } else {
        learned_.push_back(literal);
        touched_.push_back(variable);
      }
    }
    while (marks_[trail_[--index].variable()] == 0) {
    }
    const Variable pivot = trail_[index].variable();
    marks_[pivot] = 0;
    if (--unresolved == 0) break;
    clause = antecedents(pivot);
    if (assignments_[pivot].reason != kExplained) clauses_.mark_used(assignments_[pivot].reason);
  }
  learned_.front() = ~trail_[index];
}

// Whether the variable's value follows from marked ones. It can only if the clause has a literal of its level.
bool Search::is_redundant(Variable variable, unsigned depth) {
  const Assignment assignment = assignments_[variable];
  if (assignment.reason == kDecided || depth > kMinimiseDepth || level_stamps_[assignment.level] != conflicts_) {
    return false;
  }
  for (const Literal literal : antecedents(variable)) {
    const Variable cause = literal.variable();
    if (cause == variable || marks_[cause] != 0 || assignments_[cause].level == 0) continue;
    if (essential_[cause] != 0) return false;
    touched_.push_back(cause);
    if (!is_redundant(cause, depth + 1)) {
      essential_[cause] = 1;
      return false;
    }
    marks_[cause] = 1;
  }
  return true;
}

void Search::minimise() {
  const auto redundant = [&](Literal literal) { return is_redundant(literal.variable(), 0); };
  learned_.erase(std::remove_if(learned_.begin() + 1, learned_.end(), redundant), learned_.end());
  for (const Variable variable : touched_) marks_[variable] = essential_[variable] = 0;
  touched_.clear();
}

// The causes of the clause's literals are close to the conflict too. Explanations not yet searched are not worth it.
void Search::bump_reasons() {
  for (const Literal literal : learned_) {
    const ClauseId reason = assignments_[literal.variable()].reason;
    if (reason == kDecided || reason == kUnexplained) continue;
    for (const Literal cause : antecedents(literal.variable())) {
      if (cause.variable() != literal.variable()) order_.bump(cause.variable());
    }
  }
}

// Also stamps the levels of the learned clause. Assumptions are true throughout a run, so they do not count.
std::uint32_t Search::glue() {
  if (level_stamps_.size() <= level()) level_stamps_.resize(level() + 1);
  std::uint32_t levels = 1;
  for (const Literal literal : std::span(learned_).subspan(1)) {
    const std::uint32_t at = assignments_[literal.variable()].level;
    if (std::exchange(level_stamps_[at], conflicts_) != conflicts_ && at > assumptions_.size()) ++levels;
  }
  return levels;
}

std::vector<Literal> Search::failed_assumptions() {
  if (refuted_) return {};
  std::vector<Literal> failed{assumptions_[level()]};
  if (assignments_[failed.front().variable()].level == 0) return failed;
  marks_[failed.front().variable()] = 1;
  for (std::size_t index = trail_.size(); index-- > levels_.front().trail;) {
    const Variable variable = trail_[index].variable();
    if (marks_[variable] == 0) continue;
    if (assignments_[variable].reason == kDecided) {
      failed.push_back(trail_[index]);
    } else {
      for (const Literal cause : antecedents(variable)) {
        if (assignments_[cause.variable()].level > 0) marks_[cause.variable()] = 1;
      }
    }
    marks_[variable] = 0;
  }
  return failed;
}

void Search::learn() {
  ++conflicts_;
  ++statistics_.conflicts;
  find_first_uip();
  const std::uint32_t levels = glue();
  minimise();
  bump_reasons();
  order_.decay();

  const ProofTag tag = tracing_ ? trace_lemma(learned_) : 0;
  const bool about_query = std::ranges::count(learned_, ~kQuery) > 0;
  if (exchange_ && !about_query && levels <= kSharedGlue) exchange_->write({this, levels, learned_, tag});
  if (learned_.size() == 1) {
    backtrack(0);
    assign(learned_.front(), kDecided);
    return;
  }
  const auto level_of = [&](Literal literal) { return assignments_[literal.variable()].level; };
  std::swap(learned_[1], *std::ranges::max_element(learned_.begin() + 1, learned_.end(), {}, level_of));
  backtrack(level_of(learned_[1]));
  const ClauseId clause = clauses_.add(learned_, levels, tag);
  clauses_.mark_used(clause);
  if (about_query) query_clauses_.push_back(clause);
  assign(learned_.front(), clause);
}

}  // namespace taut::search
