// What follows from the trail: through the clauses first, which is cheaper, and then through the theory.
#include <algorithm>

#include "search/search.h"

namespace taut::search {

bool Search::propagate_clauses(Literal falsified) {
  ClauseStore::Watch* watches = clauses_.watches(falsified).data();
  const std::int8_t* const values = values_.data();
  std::size_t kept = 0;
  std::size_t next = 0;
  const std::size_t end = clauses_.watches(falsified).size();
  bool consistent = true;
  while (next != end) {
    const ClauseStore::Watch watch = watches[kept++] = watches[next++];
    if (values[watch.blocker.code()] > 0) continue;
    const ClauseId id(watch.clause);
    Literal other = watch.blocker;
    if (watch.is_binary == 0) {
      const std::span<Literal> clause = clauses_.literals(id);
      other = Literal::from_code(clause[0].code() ^ clause[1].code() ^ falsified.code());
      watches[kept - 1].blocker = other;
      if (values[other.code()] > 0) continue;
      std::size_t free = 2;
      while (free < clause.size() && values[clause[free].code()] < 0) ++free;
      if (free < clause.size()) {
        clause[0] = other;
        clause[1] = std::exchange(clause[free], falsified);
        clauses_.watch(clause[1], watches[--kept]);
        watches = clauses_.watches(falsified).data();
        continue;
      }
    }
    if (values[other.code()] < 0) {
      clauses_.mark_used(id);
      conflict_.assign(clauses_.literals(id).begin(), clauses_.literals(id).end());
      if (tracing_) tracing_->conflict = clauses_.tag(id);
      consistent = false;
      break;
    }
    assign(other, id);
  }
  while (next != end) watches[kept++] = watches[next++];
  clauses_.keep_watches(falsified, kept);
  return consistent;
}

// Of an implied literal that is false or, without one, of the literal that the theory has just refused.
void Search::explain_conflict(const Theory::Implication* implication) {
  if (is_past_learning() && (!tracing_ || (level() > 0 && theory().has_play()))) return;
  if (implication == nullptr) {
    theory().explain_conflict(marks_, conflict_);
  } else if (level() > 0) {
    theory().explain(*implication, marks_, conflict_);
  } else {
    theory().walk_at_root(*implication);
  }
  if (!tracing_) return;
  tracing_->conflict = 0;
  keep_walk(tracing_->cycle);
}

bool Search::take_implied() {
  std::vector<Theory::Implication>& implied = theory().implied;
  bool consistent = true;
  for (const Theory::Implication implication : implied) {
    const Literal literal = ~owner_of(implication.place);
    if (is_true(literal)) continue;
    if (is_false(literal)) {
      conflict_.assign(1, literal);
      explain_conflict(&implication);
      consistent = false;
      break;
    }
    assign(literal, kUnexplained);
    assignments_[literal.variable()].implication = implication;
  }
  implied.clear();
  return consistent;
}

bool Search::propagate() {
  for (;;) {
    while (propagated_ < trail_.size()) {
      if (!propagate_clauses(~trail_[propagated_++])) return false;
    }
    if (assumed_ == trail_.size()) return true;
    const Literal literal = trail_[assumed_++];
    ++statistics_.updates;
    if (!theory().assume(literal)) {
      theory().implied.clear();
      conflict_.assign(1, ~literal);
      explain_conflict(nullptr);
      return false;
    }
    if (!take_implied()) return false;
  }
}

}  // namespace taut::search
