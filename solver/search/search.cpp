#include "search/search.h"

#include <algorithm>
#include <bit>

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
    : formula_(&formula),
      theory_(make_theory(formula, options, control)),
      clauses_(formula.variables()),
      order_(formula.variables()),
      values_(2 * formula.variables()),
      assignments_(formula.variables()),
      phases_(formula.variables()),
      refuted_(theory_.pointer == nullptr),
      explanations_(formula.variables()),
      marks_(formula.variables()),
      essential_(formula.variables()),
      next_restart_(kRestartUnit),
      next_reduction_(kFirstReduction) {
  if (refuted_) return;
  std::vector<std::vector<std::uint32_t>> occurrences(formula.variables());
  for (std::uint32_t index = 0; index < formula.clauses(); ++index) {
    add_at_root(formula.clause(index), ClauseStore::kOriginal);
    for (const Literal literal : formula.clause(index)) occurrences[literal.variable()].push_back(index);
  }
  occurrences_ = std::make_shared<decltype(occurrences)>(std::move(occurrences));
  if (options.query_extent) guide_ = std::make_shared<Guide>(formula, options.weights);
  for (std::size_t variable = 1; variable < formula.variables(); ++variable) order_.insert(Variable(variable));
  if (!take_implied()) refuted_ = true;
}

void Search::add_at_root(std::span<const Literal> literals, std::uint32_t glue) {
  learned_.clear();
  for (const Literal literal : literals) {
    if (is_true(literal)) return;
    if (!is_false(literal)) learned_.push_back(literal);
  }
  std::ranges::sort(learned_);
  learned_.erase(std::unique(learned_.begin(), learned_.end()), learned_.end());
  if (std::ranges::adjacent_find(learned_, [](Literal a, Literal b) { return a == ~b; }) != learned_.end()) return;
  if (learned_.empty()) {
    refuted_ = true;
  } else if (learned_.size() == 1) {
    assign(learned_.front(), kDecided);
  } else {
    clauses_.add(learned_, glue);
  }
}

void Search::assume(std::vector<Literal> assumptions) {
  backtrack(0);
  assumptions_ = std::move(assumptions);
}

// The query occurs only negated in clauses and has no edge when false, so nothing else rests on its being false.
void Search::retire_query() {
  backtrack(0);
  for (const ClauseId clause : query_clauses_) clauses_.remove(clause);
  query_clauses_.clear();
  if (!is_false(kQuery)) return;
  const auto place = std::ranges::find(trail_, ~kQuery);
  const auto index = static_cast<std::size_t>(place - trail_.begin());
  propagated_ -= index < propagated_ ? 1 : 0;
  assumed_ -= index < assumed_ ? 1 : 0;
  trail_.erase(place);
  values_[kQuery.code()] = values_[(~kQuery).code()] = 0;
}

void Search::ask(Pair pair, Interval range) {
  retire_query();
  theory().set_query(pair, range);
  assumptions_.assign(1, kQuery);
  restarts_ = 0;
  restart();
}

void Search::exclude(Pair pair, Interval range) {
  retire_query();
  theory().exclude(pair, range);
  if (!take_implied()) refuted_ = true;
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
  theory().pop_to_level(target);
}

bool Search::matters(Variable variable) const {
  const std::vector<std::uint32_t>& clauses = (*occurrences_)[variable];
  if (formula_->is_choice(variable) || clauses.size() > kMostOccurrencesChecked) return true;
  return std::ranges::any_of(clauses, [&](std::uint32_t clause) {
    return std::ranges::none_of(formula_->clause(clause), [&](Literal literal) { return is_true(literal); });
  });
}

// Every second restart takes the side with less room. It fails sooner, which pays where there is no solution.
Literal Search::phase_of(Variable variable) {
  if (restarts_ % 2 == 0) return ~theory().roomier(variable);
  return phases_[variable].valid() ? phases_[variable] : theory().roomier(variable);
}

std::optional<Literal> Search::choose_broken() {
  theory().solution(times_);
  broken_.clear();
  guide_->find_broken(times_, values_, broken_);
  if (broken_.empty()) return std::nullopt;
  return std::ranges::max(broken_, {}, [&](Literal literal) { return order_.activity(literal.variable()); });
}

// A query is first tried near the last solution.
std::optional<Literal> Search::choose() {
  if (restarts_ == 1 && is_true(kQuery) && guide_->has_only_gaps()) return choose_broken();
  while (!order_.empty()) {
    const Variable variable = order_.pop();
    if (values_[Literal::positive(variable).code()] != 0) continue;
    if (matters(variable)) return phase_of(variable);
    skipped_.push_back(variable);
  }
  return std::nullopt;
}

void Search::restart() {
  next_restart_ = conflicts_ + (kRestartUnit * luby(++restarts_));
  backtrack(exchange_ && !exchange_->at_end() ? 0 : assumptions_.size());
  if (!exchange_ || level() > 0) return;
  while (const SharedClause* clause = exchange_->read()) {
    if (clause->author != this) add_at_root(clause->literals, clause->glue);
  }
}

Outcome Search::run(std::uint64_t steps) {
  for (; !refuted_; steps -= steps > 0 ? 1 : 0) {
    if (!propagate()) {
      refuted_ = level() == 0;
      if (is_past_learning()) break;
      learn();
      continue;
    }
    if (conflicts_ >= next_restart_) {
      restart();
      continue;
    }
    if (conflicts_ >= next_reduction_) {
      backtrack(0);
      clauses_.reduce(values_);
      query_clauses_ = clauses_.containing(~kQuery);
      next_reduction_ = conflicts_ + kFirstReduction + (kReductionGrowth * ++reductions_);
    }
    if (level() < assumptions_.size()) {
      const Literal assumption = assumptions_[level()];
      if (is_false(assumption)) return Outcome::unsatisfiable;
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

Literal Search::oldest_decision() const { return trail_[levels_[assumptions_.size()].trail]; }

}  // namespace taut::search
