#include "search/search.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace taut::search {
namespace {

constexpr std::uint64_t kRestartUnit = 50;
constexpr std::uint64_t kFirstReduction = 2000;
constexpr std::uint64_t kReductionGrowth = 100;
// Looking through more clauses than this costs more than a needless decision does.
constexpr std::size_t kMostOccurrencesChecked = 8;

// 1, 1, 2, 1, 1, 2, 4, ... for index 1, 2, 3, ...
std::uint64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

}  // namespace

Search::Search(const Formula& formula, const TheoryOptions& options, Control& control)
    : Search(formula, make_theory(formula, options, control), options.trace) {
  if (options.trace && theory_.pointer == nullptr) options.trace.refute_facts(formula, options.weights);
  if (options.query_extent && !refuted_ && !is_lazy_) guide_.emplace(formula, options.weights);
}

Search::Search(const Formula& formula, std::unique_ptr<Theory> theory, Trace trace)
    : formula_(&formula),
      theory_(std::move(theory)),
      refuted_(theory_.pointer == nullptr),
      next_restart_(kRestartUnit),
      next_reduction_(kFirstReduction) {
  if (refuted_) return;
  is_lazy_ = theory_.pointer->is_lazy();
  if (trace) {
    tracing_ = Tracing{trace};
    clauses_.keep_tags();
    theory_.pointer->keeps_walks = true;
  }
  make_room();
  list_occurrences();
  clauses_.reserve(formula.clauses(), occurrences_->clauses.size());
  for (; clauses_taken_ < formula.clauses(); ++clauses_taken_)
    add_at_root(formula.clause(clauses_taken_), ClauseStore::kOriginal, static_cast<ProofTag>(clauses_taken_ + 1));
  for (std::size_t variable = 1; variable < formula.variables(); ++variable) {
    if (needs_[variable] != Need::never) order_.insert(Variable(variable));
  }
  if (!take_implied()) refute();
}

void Search::make_room() {
  const std::size_t variables = formula_->variables();
  clauses_.grow(variables);
  order_.grow(variables);
  needs_.resize(variables, Need::never);
  values_.resize(2 * variables);
  assignments_.resize(variables);
  phases_.resize(variables);
  marks_.resize(variables);
  essential_.resize(variables);
  if (!tracing_) return;
  tracing_->units.resize(variables);
  tracing_->is_seen.resize(variables);
}

void Search::list_occurrences() {
  Occurrences lists{std::vector<std::uint32_t>(formula_->variables() + 1), {}};
  for (std::uint32_t index = 0; index < formula_->clauses(); ++index) {
    for (const Literal literal : formula_->clause(index)) ++lists.starts[literal.variable()];
  }
  for (std::size_t variable = 1; variable < formula_->variables(); ++variable) {
    if (formula_->is_choice(Variable(variable))) {
      needs_[variable] = is_lazy_ ? Need::if_broken : Need::always;
    } else if (lists.starts[variable] > 0) {
      needs_[variable] = lists.starts[variable] > kMostOccurrencesChecked ? Need::always : Need::by_clauses;
    }
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.clauses.resize(lists.starts.back());
  for (std::uint32_t index = 0; index < formula_->clauses(); ++index) {
    for (const Literal literal : formula_->clause(index)) lists.clauses[--lists.starts[literal.variable()]] = index;
  }
  occurrences_ = std::make_shared<const Occurrences>(std::move(lists));
}

void Search::grow() {
  if (refuted_) return;
  backtrack(0);
  make_room();
  theory().grow();
  for (; clauses_taken_ < formula_->clauses(); ++clauses_taken_) {
    for (const Literal literal : formula_->clause(clauses_taken_)) {
      needs_[literal.variable()] = Need::always;
      order_.insert(literal.variable());
    }
    add_at_root(formula_->clause(clauses_taken_), ClauseStore::kOriginal, 0);
  }
}

void Search::add_at_root(std::span<const Literal> literals, std::uint32_t glue, ProofTag tag) {
  learned_.clear();
  for (const Literal literal : literals) {
    if (is_true(literal)) return;
    if (!is_false(literal)) learned_.push_back(literal);
  }
  std::ranges::sort(learned_);
  learned_.erase(std::unique(learned_.begin(), learned_.end()), learned_.end());
  if (std::ranges::adjacent_find(learned_, [](Literal a, Literal b) { return a == ~b; }) != learned_.end()) return;
  if (learned_.empty()) {
    conflict_.clear();
    if (tracing_) tracing_->conflict = tag;
    refute();
  } else if (learned_.size() == 1) {
    assign(learned_.front(), kDecided);
    if (tracing_) tracing_->units[learned_.front().variable()] = tag;
  } else {
    clauses_.add(learned_, glue, tag);
  }
}

void Search::assume(std::vector<Literal> assumptions) {
  backtrack(0);
  assumptions_ = std::move(assumptions);
}

void Search::suppose(std::vector<Literal> assumptions) {
  assume(std::move(assumptions));
  restarts_ = 0;
  restart();
}

// A lazy theory's solution stays where edges have moved it, also when they are gone.
void Search::steer(std::span<const Literal> literals) {
  if (refuted_) return;
  backtrack(0);
  for (const Literal literal : literals) phases_[literal.variable()] = literal;
  if (!is_lazy_) return;
  open_level();
  for (const Literal literal : literals) static_cast<void>(theory().assume(literal));
  backtrack(0);
}

// The query occurs only negated in clauses and has no edge when false, so nothing else rests on its being false.
void Search::retire_query() {
  backtrack(0);
  for (const ClauseId clause : query_clauses_) clauses_.remove(clause);
  query_clauses_.clear();
  if (!is_false(kQuery)) return;
  const auto place = std::find(trail_.rbegin(), trail_.rend(), ~kQuery).base() - 1;
  const auto index = static_cast<std::size_t>(place - trail_.begin());
  propagated_ -= index < propagated_ ? 1 : 0;
  assumed_ -= index < assumed_ ? 1 : 0;
  if (tracing_ && index < tracing_->logged) --tracing_->logged;
  trail_.erase(place);
  values_[kQuery.code()] = values_[(~kQuery).code()] = 0;
}

void Search::ask(Pair pair, Interval range) {
  retire_query();
  narrow(pair, range);
}

void Search::narrow(Pair pair, Interval range) {
  backtrack(0);
  theory().set_query(pair, range);
  if (tracing_) {
    tracing_->asked = {pair, range};
    tracing_->query = 0;
  }
  first_ = {};
  assumptions_.assign(1, kQuery);
  restarts_ = 0;
  restart();
}

void Search::exclude(Pair pair, Interval range) {
  retire_query();
  if (tracing_) trace_root();
  theory().exclude(pair, range);
  for (const auto& [edge, path] : std::exchange(theory().derived, {})) tracing_->trace.add_bound(edge, path);
  if (!take_implied()) refute();
}

void Search::open_level() {
  levels_.push_back({static_cast<std::uint32_t>(trail_.size()), static_cast<std::uint32_t>(skipped_.size())});
  theory().push_level();
}

void Search::backtrack(std::uint32_t target) {
  if (level() <= target) return;
  const Level mark = levels_[target];
  for (const Literal literal : std::span(trail_).subspan(mark.trail)) {
    values_[literal.code()] = values_[(~literal).code()] = 0;
    phases_[literal.variable()] = literal;
    order_.insert(literal.variable());
  }
  for (const Variable variable : std::span(skipped_).subspan(mark.skipped)) order_.insert(variable);
  trail_.resize(mark.trail);
  skipped_.resize(mark.skipped);
  levels_.resize(target);
  propagated_ = assumed_ = mark.trail;
  if (guide_) guide_->reopen();
  theory().pop_to_level(target);
}

void Search::restart() {
  next_restart_ = conflicts_ + (kRestartUnit * luby(++restarts_));
  backtrack(exchange_ && !exchange_->at_end() ? 0 : assumptions_.size());
  if (!exchange_ || level() > 0) return;
  while (const SharedClause* clause = exchange_->read()) {
    if (clause->author != this) add_at_root(clause->literals, clause->glue, clause->tag);
  }
}

void Search::reduce() {
  backtrack(0);
  // The reasons of level 0 are about to go.
  if (tracing_) trace_root();
  clauses_.reduce(values_);
  query_clauses_ = clauses_.containing(~kQuery);
  next_reduction_ = conflicts_ + kFirstReduction + (kReductionGrowth * ++reductions_);
}

Outcome Search::run(std::uint64_t steps) {
  for (; !refuted_; steps -= steps > 0 ? 1 : 0) {
    const bool is_consistent = propagate();
    if (tracing_) tracing_->has_conflict = !is_consistent;
    if (!is_consistent) {
      if (level() == 0) refute();
      if (is_past_learning()) break;
      learn();
      continue;
    }
    if (conflicts_ >= next_restart_) {
      restart();
      continue;
    }
    if (conflicts_ >= next_reduction_) reduce();
    if (level() < assumptions_.size()) {
      const Literal assumption = assumptions_[level()];
      if (is_false(assumption)) break;
      open_level();
      if (!is_true(assumption)) assign(assumption, kDecided);
      continue;
    }
    if (steps == 0 && level() > assumptions_.size()) return Outcome::paused;
    const std::optional<Literal> decision = choose();
    if (!decision) return Outcome::satisfiable;
    ++statistics_.decisions;
    open_level();
    assign(*decision, kDecided);
  }
  return Outcome::unsatisfiable;
}

Outcome Search::run_for(std::uint64_t conflicts, Control& control) {
  constexpr std::uint64_t kSlice = 32;
  for (const std::uint64_t start = conflicts_;;) {
    control.check();
    const Outcome outcome = run(kSlice);
    control.count(take_statistics());
    if (outcome != Outcome::paused || conflicts_ - start >= conflicts) return outcome;
  }
}

bool Search::try_out(Literal literal) {
  open_level();
  assign(literal, kDecided);
  return propagate();
}

Literal Search::oldest_decision() const { return trail_[levels_[assumptions_.size()].trail]; }

}  // namespace taut::search
