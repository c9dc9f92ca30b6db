// The search's part in a proof: each clause that it learns, with the hints from which that follows.
//
// The hints are the reasons that the analysis of the conflict has passed, in the order of their assignments. What holds
// at level 0 is logged as unit lemmas, but only once a step needs it.
#include <unordered_map>

#include "search/search.h"

namespace taut::search {
namespace {

// The checker counts strict bounds exactly. The theory's weights do so only on walks of at most as many edges as there
// are points. No part of a walk that returns to its start is negative by itself, so those can go.
void erase_loops(std::vector<PointId>& walk) {
  std::unordered_map<std::uint32_t, std::size_t> last_visits;
  for (std::size_t index = 0; index < walk.size(); ++index) last_visits[walk[index]] = index;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < walk.size(); ++index) {
    index = last_visits[walk[index]];
    walk[kept++] = walk[index];
  }
  walk.resize(kept);
}

}  // namespace

void Search::keep_walk(std::vector<PointId>& walk) {
  walk.swap(theory().walk);
  if (walk.size() > formula_->points()) erase_loops(walk);
}

proof::Literal Search::name_of(Literal literal) {
  Tracing& tracing = *tracing_;
  if (literal.variable() != kQuery.variable()) return tracing.trace.dictionary->literal(literal);
  if (tracing.query == 0) {
    const auto [from, to] = tracing.asked.pair;
    tracing.query = tracing.log().add_atom({tracing.trace.point(from), tracing.trace.point(to)}, tracing.asked.values);
  }
  return literal == kQuery ? tracing.query : -tracing.query;
}

void Search::begin_lemma(std::span<const Literal> lemma) {
  tracing_->step.begin("lemma");
  for (const Literal literal : lemma) tracing_->step.number(name_of(literal));
  tracing_->step.word(" :");
}

void Search::add_hint(ProofTag tag) {
  tracing_->step.number(tag > 0 ? tracing_->trace.dictionary->clause(tag - 1) : tag);
}

void Search::trace_root() {
  Tracing& tracing = *tracing_;
  for (; tracing.logged < (levels_.empty() ? trail_.size() : levels_.front().trail); ++tracing.logged) {
    const Literal literal = trail_[tracing.logged];
    const Assignment& assignment = assignments_[literal.variable()];
    if (assignment.reason == kUnexplained) {
      theory().walk_at_root(assignment.implication);
      begin_lemma(std::span(&literal, 1));
      tracing.trace.add_cycle(tracing.step, 0, theory().walk);
    } else {
      const ProofTag tag =
          assignment.reason == kDecided ? tracing.units[literal.variable()] : clauses_.tag(assignment.reason);
      if (tag == 0) continue;
      begin_lemma(std::span(&literal, 1));
      add_hint(tag);
    }
    tracing.log().add_lemma(tracing.step);
  }
}

// A search in depth, which adds each reason after those of its antecedents.
void Search::add_reasons(Variable start) {
  Tracing& tracing = *tracing_;
  const auto enter = [&](Variable variable) {
    if (tracing.is_seen[variable] != 0 || assignments_[variable].level == 0) return;
    tracing.is_seen[variable] = 1;
    tracing.seen.push_back(variable);
    tracing.stack.emplace_back(variable, antecedents(variable));
  };
  for (enter(start); !tracing.stack.empty();) {
    auto& [variable, rest] = tracing.stack.back();
    if (!rest.empty()) {
      enter(std::exchange(rest, rest.subspan(1)).front().variable());
      continue;
    }
    if (const ClauseId reason = assignments_[variable].reason; reason != kExplained) {
      add_hint(clauses_.tag(reason));
    } else {
      const Literal positive = Literal::positive(variable);
      tracing.trace.add_cycle(tracing.step, name_of(is_true(positive) ? positive : ~positive), tracing.walks[variable]);
    }
    tracing.stack.pop_back();
  }
}

// Without a failed assumption, the lemma follows from the last conflict.
ProofTag Search::trace_lemma(std::span<const Literal> lemma, Literal failed) {
  Tracing& tracing = *tracing_;
  // Such a query only looks for a good solution, and nothing rests on its failure.
  if (theory().has_play() && std::ranges::count(lemma, ~kQuery) > 0) return 0;
  trace_root();
  begin_lemma(lemma);
  for (const Literal literal : lemma) {
    if (failed.valid() && literal == ~failed) continue;
    tracing.is_seen[literal.variable()] = 1;
    tracing.seen.push_back(literal.variable());
  }
  if (failed.valid()) {
    add_reasons(failed.variable());
  } else {
    for (const Literal literal : conflict_) add_reasons(literal.variable());
    tracing.conflict != 0 ? add_hint(tracing.conflict) : tracing.trace.add_cycle(tracing.step, 0, tracing.cycle);
  }
  for (const Variable variable : tracing.seen) tracing.is_seen[variable] = 0;
  tracing.seen.clear();
  return tracing.log().add_lemma(tracing.step);
}

void Search::refute() {
  if (!std::exchange(refuted_, true) && tracing_) tracing_->refutation = trace_lemma({});
}

void Search::prepare_copies() {
  if (!tracing_) return;
  trace_root();
  if (std::ranges::count(assumptions_, kQuery) > 0) name_of(kQuery);
}

ProofTag Search::trace_failure() {
  if (!tracing_ || refuted_) return tracing_ ? tracing_->refutation : 0;
  learned_.clear();
  for (const Literal assumption : assumptions_) learned_.push_back(~assumption);
  // A conflict ends a run only right after the query, and otherwise the next assumption is false.
  return trace_lemma(learned_, tracing_->has_conflict ? Literal() : assumptions_[level()]);
}

ProofTag Search::trace_both_sides(std::span<const Literal> cube, ProofTag one, ProofTag other) {
  learned_.clear();
  for (const Literal literal : cube) learned_.push_back(~literal);
  begin_lemma(learned_);
  add_hint(one);
  add_hint(other);
  return tracing_->log().add_lemma(tracing_->step);
}

}  // namespace taut::search
