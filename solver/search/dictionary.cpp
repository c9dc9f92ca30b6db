#include "search/dictionary.h"

#include "base/assert.h"
#include "dbm/potential.h"

namespace taut::search {

Dictionary::Dictionary(const Formula& formula, Origins origins, proof::Log& log)
    : formula_(formula),
      origins_(std::move(origins)),
      log_(log),
      fusing_(formula.variables()),
      names_(formula.variables()),
      lemmas_(formula.clauses()) {
  origins_.booleans.resize(formula.variables());
  origins_.fused.resize(origins_.hint_ends.size() - 1);
  for (std::uint32_t added = 0; added < origins_.fused.size(); ++added) {
    if (origins_.fused[added].valid()) {
      fusing_[origins_.fused[added].variable()] = added;
    } else {
      kept_.push_back(added);
    }
  }
  TAUT_ASSERT(kept_.size() == formula.clauses());
}

void Dictionary::add_hints(std::size_t added) {
  step_.word(" :");
  for (std::uint32_t index = origins_.hint_ends[added]; index < origins_.hint_ends[added + 1]; ++index)
    step_.number(origins_.hints[index]);
}

// The other side of a gap needs no step, since the checker moves each bound past the holes of its pair.
proof::Literal Dictionary::define(Variable variable) {
  const std::scoped_lock lock(mutex_);
  if (const proof::Literal known = names_[variable]; known != 0) return known;
  proof::Literal name = origins_.booleans[variable];
  if (name == 0) {
    TAUT_ASSERT(formula_.has_edges(variable));
    const Literal positive = Literal::positive(variable);
    const Edge edge = formula_.meanings()[first_place(positive)];
    name = log_.add_atom({point(edge.from), point(edge.to)}, Interval::up_to(edge.bound));
    for (const Literal side : {positive, ~positive}) {
      const Edge more = formula_.meanings()[first_place(side) + 1];
      if (!more.bound.finite()) continue;
      step_.begin("bound")
          .number(side == positive ? name : -name)
          .bound({point(more.from), point(more.to), more.bound});
      add_hints(fusing_[variable]);
      log_.add(step_);
    }
  }
  names_[variable].store(name, std::memory_order_release);
  return name;
}

proof::Clause Dictionary::restate(std::size_t index) {
  // Defining a variable takes the lock too.
  for (const Literal own : formula_.clause(index)) literal(own);
  const std::scoped_lock lock(mutex_);
  step_.begin("lemma");
  for (const Literal own : formula_.clause(index)) step_.number(literal(own));
  add_hints(kept_[index]);
  return lemmas_[index] = log_.add_lemma(step_);
}

void Trace::add_cycle(proof::Step& step, proof::Literal implied, std::span<const PointId> cycle) const {
  step.word(" (").number(implied);
  for (const PointId own : cycle) step.number(point(own));
  step.word(")");
}

void Trace::add_bound(Edge edge, std::span<const PointId> path) const {
  proof::Step step("bound 0");
  add_cycle(step.bound({point(edge.from), point(edge.to), edge.bound}).word(" :"), 0, path);
  dictionary->log().add(step);
}

void Trace::refute_facts(const Formula& formula, dbm::Weights weights) const {
  const std::vector<PointId> cycle = dbm::negative_cycle(formula.points(), formula.facts(), weights);
  TAUT_ASSERT(!cycle.empty());
  proof::Step step("lemma :");
  add_cycle(step, 0, cycle);
  dictionary->log().add_lemma(step);
}

}  // namespace taut::search
