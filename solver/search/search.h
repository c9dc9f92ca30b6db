// Backtracking with clause learning over the literals of a formula, on one thread.
//
// This is CDCL with a theory: unit propagation on two watched literals, first-UIP learning with minimisation, VSIDS,
// saved phases, restarts and a tiered clause store. A variable whose clauses are all satisfied is not decided.
// A search can pause and be copied, which is how another worker takes over part of it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/network.h"
#include "base/shared_log.h"
#include "search/clause_store.h"
#include "search/guide.h"
#include "search/theory.h"
#include "search/variable_order.h"

namespace taut::search {

struct SharedClause {
  const void* author = nullptr;
  std::uint32_t glue = 0;
  std::vector<Literal> literals;
  ProofTag tag = 0;
};
using ClauseExchange = SharedLog<SharedClause>;

enum class Outcome : std::uint8_t { satisfiable, unsatisfiable, paused };

class Search {
 public:
  // The formula and the control must outlive the search and its copies.
  Search(const Formula& formula, const TheoryOptions& options, Control& control);
  Search(const Formula& formula, std::unique_ptr<Theory> theory, Trace trace = {});

  // Takes in the points, atoms and clauses that the formula has got since. The theory must be lazy.
  void grow();

  // Short learned clauses go to the exchange, and those of others come from it. Copies stay connected.
  void connect(ClauseExchange& exchange) { exchange_.emplace(exchange); }

  // Starts afresh under these literals, keeping what was learned.
  void assume(std::vector<Literal> assumptions);
  // The same for a new question, which is first tried near the last solution.
  void suppose(std::vector<Literal> assumptions);
  // Starts afresh, asking for a solution with this difference in this range.
  void ask(Pair pair, Interval range);
  // The same for a part of the last range, so that what was learned about that is kept.
  void narrow(Pair pair, Interval range);
  // Decides these before any other, until the next question.
  void decide_first(std::span<const Variable> variables) { first_ = variables; }
  // Starts afresh, preferring these literals.
  void steer(std::span<const Literal> literals);
  // Records that the formula, which has solutions, has none with this difference in this range.
  void exclude(Pair pair, Interval range);

  // Goes on for about `steps` conflicts and decisions.
  Outcome run(std::uint64_t steps);
  // Goes on for about so many conflicts, and counts them. Throws Stopped.
  Outcome run_for(std::uint64_t conflicts, Control& control);
  // The literal on which a paused search can be split.
  [[nodiscard]] Literal oldest_decision() const;

  // For looking ahead, after a run that did not end `unsatisfiable`. Takes back all but so many decisions beyond the
  // assumptions.
  void keep_decisions(std::size_t count) { backtrack(assumptions_.size() + count); }
  // Decides a literal that has no value, and learns nothing. After false, which is a conflict, it must be taken back.
  bool try_out(Literal literal);
  // How many variables have a value.
  [[nodiscard]] std::size_t assigned() const { return trail_.size(); }

  [[nodiscard]] const std::vector<Literal>& assumptions() const { return assumptions_; }
  // After `unsatisfiable`, and not for a query: those of the assumptions that the refutation rests on.
  std::vector<Literal> failed_assumptions();
  // After `satisfiable`. A variable whose value does not matter has neither literal true.
  [[nodiscard]] bool is_true(Literal literal) const { return values_[literal.code()] > 0; }
  [[nodiscard]] Theory& theory() const { return *theory_.pointer; }
  // How much the variable took part in recent conflicts.
  [[nodiscard]] float activity(Variable variable) const { return order_.activity(variable); }
  // What was counted since the last call.
  Statistics take_statistics() { return std::exchange(statistics_, {}); }

  // These three are for a proof, and the first two do nothing without one. A refutation of the formula itself is logged
  // without being asked for.
  // Before copies are made that work on the same query.
  void prepare_copies();
  // Right after `unsatisfiable`: logs that the assumptions cannot all hold.
  ProofTag trace_failure();
  // Logs the same of a cube, given that of its two halves.
  ProofTag trace_both_sides(std::span<const Literal> cube, ProofTag one, ProofTag other);
  [[nodiscard]] bool is_tracing() const { return tracing_.has_value(); }

 private:
  // A reason is a clause or one of these. The theory's explanation is searched on first use, and then kept.
  static constexpr ClauseId kDecided = ClauseId(UINT32_MAX);
  static constexpr ClauseId kUnexplained = ClauseId(UINT32_MAX - 1);
  static constexpr ClauseId kExplained = ClauseId(UINT32_MAX - 2);

  struct Assignment {
    std::uint32_t level = 0;
    ClauseId reason;
    Theory::Implication implication{};
  };
  struct Level {
    std::uint32_t trail;
    std::uint32_t skipped;
  };
  // The formula's first clauses, by variable.
  struct Occurrences {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> clauses;
  };
  // Whether a variable needs a value. That is so unless all of its clauses are satisfied.
  enum class Need : std::uint8_t { never, by_clauses, always, if_broken };
  struct OwnedTheory {
    explicit OwnedTheory(std::unique_ptr<Theory> theory) : pointer(std::move(theory)) {}
    OwnedTheory(const OwnedTheory& other) : pointer(other.pointer ? other.pointer->clone() : nullptr) {}
    OwnedTheory& operator=(const OwnedTheory&) = delete;
    ~OwnedTheory() = default;
    std::unique_ptr<Theory> pointer;
  };

  struct Tracing {
    Trace trace;
    proof::Step step{};
    std::size_t logged = 0;                     // how much of the trail of level 0
    std::vector<ProofTag> units{};              // by variable: the clause that level 0 has shrunk to it
    std::vector<std::vector<PointId>> walks{};  // by variable, beside its explanation
    bool has_conflict = false;                  // in the last propagation: with this clause, or else on this cycle
    ProofTag conflict = 0;
    std::vector<PointId> cycle{};
    ProofTag refutation = 0;
    Choice asked{};
    proof::Literal query = 0;  // until it is needed
    std::vector<std::uint8_t> is_seen{};
    std::vector<Variable> seen{};
    std::vector<std::pair<Variable, std::span<const Literal>>> stack{};

    [[nodiscard]] proof::Log& log() const { return trace.dictionary->log(); }
  };

  [[nodiscard]] std::uint32_t level() const { return levels_.size(); }
  [[nodiscard]] bool is_false(Literal literal) const { return values_[literal.code()] < 0; }
  void assign(Literal literal, ClauseId reason) {
    values_[literal.code()] = 1;
    values_[(~literal).code()] = -1;
    assignments_[literal.variable()].level = level();
    assignments_[literal.variable()].reason = reason;
    trail_.push_back(literal);
  }

  // search.cpp
  void make_room();
  void list_occurrences();
  void add_at_root(std::span<const Literal> literals, std::uint32_t glue, ProofTag tag);
  void retire_query();
  void open_level();
  void backtrack(std::uint32_t target);
  void restart();
  void reduce();

  // deciding.cpp
  [[nodiscard]] bool has_open_clause(Variable variable) const;
  Literal phase_of(Variable variable);
  std::optional<Literal> choose_broken();
  std::optional<Literal> choose();

  // propagation.cpp
  bool propagate();
  bool propagate_clauses(Literal falsified);
  bool take_implied();
  void explain_conflict(const Theory::Implication* implication);
  // Such a conflict ends the run, so only a proof needs it explained.
  [[nodiscard]] bool is_past_learning() const { return level() == 0 || (level() == 1 && is_true(kQuery)); }

  // learning.cpp
  void learn();
  void find_first_uip();
  void minimise();
  void bump_reasons();
  bool is_redundant(Variable variable, unsigned depth);
  std::span<const Literal> antecedents(Variable variable);
  std::uint32_t glue();

  // tracing.cpp
  void refute();
  void keep_walk(std::vector<PointId>& walk);
  proof::Literal name_of(Literal literal);
  void begin_lemma(std::span<const Literal> lemma);
  void add_hint(ProofTag tag);
  void add_reasons(Variable start);
  void trace_root();
  ProofTag trace_lemma(std::span<const Literal> lemma, Literal failed = {});

  const Formula* formula_;
  OwnedTheory theory_;
  ClauseStore clauses_;
  VariableOrder order_;
  std::shared_ptr<const Occurrences> occurrences_;
  std::vector<Need> needs_;
  std::size_t clauses_taken_ = 0;
  bool is_lazy_ = false;
  std::optional<Guide> guide_;
  std::optional<ClauseExchange::Cursor> exchange_;

  std::vector<std::int8_t> values_;  // by literal: 1, -1 or 0
  std::vector<Assignment> assignments_;
  std::vector<Literal> phases_;
  std::vector<Literal> trail_;
  std::vector<Level> levels_;
  std::vector<Variable> skipped_;
  std::vector<Literal> broken_;
  std::vector<Variable> woken_;
  std::span<const Variable> first_;
  std::vector<Int128> times_;
  std::size_t propagated_ = 0;
  std::size_t assumed_ = 0;  // how much of the trail the theory has
  std::vector<Literal> assumptions_;
  std::vector<ClauseId> query_clauses_;
  bool refuted_ = false;

  std::vector<Literal> conflict_;
  std::vector<Literal> learned_;
  std::vector<std::vector<Literal>> explanations_;  // by variable, as far as any was needed
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint8_t> essential_;
  std::vector<Variable> touched_;
  std::vector<std::uint64_t> level_stamps_;

  std::uint64_t conflicts_ = 0;
  std::uint64_t restarts_ = 1;
  std::uint64_t next_restart_ = 0;
  std::uint64_t reductions_ = 0;
  std::uint64_t next_reduction_ = 0;
  Statistics statistics_;
  std::optional<Tracing> tracing_;
};

}  // namespace taut::search
