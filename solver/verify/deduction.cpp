#include "verify/deduction.h"

namespace taut::verify {
namespace {

Knowledge::Bound negated(const Knowledge::Bound& bound) { return {bound.to, bound.from, -bound.most - 1}; }

// The sum of some bounds.
struct Length {
  Integer cells = 0;
  std::int64_t odd = 0;

  void add(const Integer& cell) {
    cells = cells + cell;
    odd += cell.is_odd() ? 1 : 0;
  }
};

}  // namespace

Literal Deduction::literal_or_zero() {
  const auto last = static_cast<Literal>(known_.variables());
  return lines_->number(-last, last, "literal");
}

Literal Deduction::literal() {
  const Literal own = literal_or_zero();
  lines_->require(own != 0, "there is no literal 0");
  return own;
}

Knowledge::Bound Deduction::bound() {
  const Point from = point();
  const Point to = point();
  return {from, to, lines_->integer()};
}

void Deduction::take(std::string_view rule) {
  if (rule == "lemma") return take_lemma();
  if (rule == "bound") return take_bound();
  if (rule == "overload") return take_overload();
  lines_->require(rule == "atom", rule.empty() ? "the proof ends too soon" : "this is no step");
  Atom atom;
  atom.from = point();
  atom.to = point();
  atom.low = lines_->end();
  atom.high = lines_->end();
  known_.define(atom);
}

Deduction Deduction::split() {
  Deduction inside = *this;
  if (lines_->accept('(')) {
    const Knowledge::Bound condition = bound();
    lines_->require(lines_->accept(')'), "`)` is missing");
    inside.known_.assume(condition);
    known_.assume(negated(condition));
  } else {
    const Literal condition = literal();
    inside.known_.assume(condition);
    known_.assume(-condition);
  }
  return inside;
}

void Deduction::take_lemma() {
  for (lemma_.clear(); lines_->goes_on_before(':');) lemma_.push_back(literal());
  const bool follows = known_.refutes([&] {
    for (const Literal own : lemma_) known_.assume(-own);
    follow_hints();
  });
  lines_->require(follows, "the hints do not refute the negation of this lemma");
  lemmas_.add(lemma_);
  if (lemma_.size() <= 1) lemma_.empty() ? known_.assume_absurd() : known_.assume(lemma_.front());
}

void Deduction::take_bound() {
  const Literal condition = literal_or_zero();
  const Knowledge::Bound claimed = bound();
  lines_->require(lines_->accept(':'), "`:` is missing");
  const bool follows = known_.refutes([&] {
    if (condition != 0) known_.assume(condition);
    known_.assume(negated(claimed));
    follow_hints();
  });
  lines_->require(follows, "the hints do not refute the negation of this bound");
  condition == 0 ? known_.assume(claimed) : known_.attach(condition, claimed);
}

void Deduction::follow_hints() {
  while (!lines_->at_end() && !known_.is_absurd()) {
    if (lines_->accept('(')) {
      follow_cycle();
      continue;
    }
    const std::int64_t number = lines_->number(-std::ssize(lemmas_), std::ssize(question_->clauses), "clause");
    lines_->require(number != 0, "there is no clause 0");
    if (!known_.propagate(number > 0 ? question_->clauses[number] : lemmas_[-number]))
      lines_->reject("clause " + std::to_string(number) + " has two literals that can be true");
  }
  lines_->rest();
}

// The negation of the literal closes a negative cycle, so the literal holds.
void Deduction::follow_cycle() {
  const Literal implied = literal_or_zero();
  const bool follows = known_.refutes([&] {
    if (implied != 0) known_.assume(-implied);
    Length length;
    const Point first = point();
    Point from = first;
    for (bool is_closed = false; !is_closed;) {
      is_closed = lines_->accept(')');
      const Point to = is_closed ? first : point();
      const std::optional<Integer> most = known_.most(std::exchange(from, to), to);
      lines_->require(most || known_.is_absurd(), "a cycle has a step that nothing bounds");
      length.add(most.value_or(0));
    }
    if (known_.is_negative(length.cells, length.odd)) known_.assume_absurd();
  });
  lines_->require(follows, "a cycle is not negative");
  implied == 0 ? known_.assume_absurd() : known_.assume(implied);
}

// Each task keeps all later ones away for a time of its own. Take the tasks in the order of their times: from the
// origin to the last, back through all the others and on to the origin is a cycle. It is negative whichever task is the
// first and whichever the last.
void Deduction::take_overload() {
  const Point origin = point();
  std::vector<std::pair<Point, Integer>> tasks;  // each with the bound on its time, less that of any later one
  Length all;
  while (lines_->goes_on_before(':')) {
    const Point task = point();
    tasks.emplace_back(task, lines_->integer());
    lines_->require(tasks.back().second < 0, "a task takes no time");
    all.add(tasks.back().second);
  }
  lines_->require(tasks.size() > 1, "an overload has at least two tasks");
  for (std::size_t one = 0; one < tasks.size(); ++one) {
    for (std::size_t other = one + 1; other < tasks.size(); ++other) {
      const Literal order = literal();
      const auto puts_first = [&](Literal condition, std::size_t first, std::size_t second) {
        return known_.refutes([&] {
          known_.assume(condition);
          known_.assume(negated({tasks[second].first, tasks[first].first, tasks[first].second}));
        });
      };
      lines_->require(puts_first(order, one, other) && puts_first(-order, other, one), "two tasks may overlap");
    }
  }
  if (known_.is_absurd()) return;
  for (const auto& [last, own] : tasks) {
    for (const auto& [first, length] : tasks) {
      const std::optional<Integer> ahead = known_.most(origin, last);
      const std::optional<Integer> back = known_.most(first, origin);
      lines_->require(ahead && back, "a task has no window");
      Length cycle{all.cells - own, all.odd - (own.is_odd() ? 1 : 0)};
      cycle.add(*ahead);
      cycle.add(*back);
      lines_->require(known_.is_negative(cycle.cells, cycle.odd), "the tasks fit into their windows");
    }
  }
  known_.assume_absurd();
}

}  // namespace taut::verify
