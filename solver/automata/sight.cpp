#include "automata/sight.h"

namespace taut::automata {

Sight::Sight(const System& system)
    : system_(system), integers_(System::elements_of(system.integers)), routines_(system.routines.size()) {
  for (const Process& process : system.processes) locations_.emplace_back(process.locations.size());
}

Sight::Sight(const System& system, const LinearFormula& formula) : Sight(system) {
  using Formula = explore::TemporalFormula;
  sees_all_ = std::ranges::count(formula.shape.nodes, Formula::Op::next, &Formula::Node::op) > 0;
  for (const TermId atom : formula.atoms) add(atom);
}

Sight::Sight(const System& system, std::initializer_list<const Condition*> conditions) : Sight(system) {
  for (const Condition* condition : conditions) add(*condition);
}

void Sight::add(const Condition& condition) {
  add(condition.term);
  for (const Condition& part : condition.parts) add(part);
}

void Sight::add(TermId id) {
  using Op = Term::Op;
  if (!id.valid()) return;
  const Term& term = system_.terms[id];
  if (term.op == Op::equal && system_.terms[term.a].op == Op::location && system_.terms[term.b].op == Op::constant) {
    locations_[system_.terms[term.a].value].at(system_.terms[term.b].value) = true;
    return;
  }
  if (term.op == Op::location) locations_[term.value].assign(locations_[term.value].size(), true);
  if (term.op == Op::variable) {
    const auto [first, end] = system_.reach_of(system_.integers[term.value], term.a);
    std::fill(integers_.begin() + first, integers_.begin() + end, true);
  }
  if (term.op == Op::perform && !routines_[term.value]) {
    routines_[term.value] = true;
    for_each_statement(system_.routines[term.value], [&](const Statement& statement) {
      add(statement.value);
      add(statement.target);
    });
  }
  for (const TermId part : {term.a, term.b, term.c}) add(part);
}

bool Sight::sees(const Values& before, const Values& after) const {
  const std::size_t processes = locations_.size();
  for (std::size_t index = 0; index < before.size() && !sees_all_; ++index) {
    if (before[index] != after[index] &&
        (index < processes ? locations_[index][before[index]] || locations_[index][after[index]]
                           : integers_[index - processes]))
      return true;
  }
  return sees_all_;
}

}  // namespace taut::automata
