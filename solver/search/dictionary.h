// How a formula's points, variables and clauses are called in a proof.
//
// The checker knows only the question that the formula was made from. A variable becomes an atom of the proof, and a
// clause a lemma, when a step first needs it. So a search that meets no conflict writes nothing.
#pragma once

#include <atomic>

#include "proof/log.h"
#include "search/formula.h"

namespace taut::search {

// What the encoder knows.
struct Origins {
  std::vector<PointId> points{};            // the question's, by the formula's; empty if they are the same
  std::vector<proof::Literal> booleans{};   // the question's variable, for each one without edges
  std::vector<proof::Clause> hints{};       // the question's clauses that refute the negation of each clause
  std::vector<std::uint32_t> hint_ends{0};  // by clause, as they were added
  std::vector<Literal> fused{};             // the same, from Formula::fuse_alternatives

  void name(Literal boolean, proof::Literal original) {
    booleans.resize(boolean.variable() + 1);
    booleans.back() = original;
  }
  void end_clause() { hint_ends.push_back(hints.size()); }
};

// All threads share one.
class Dictionary {
 public:
  // The formula and the log must outlive it.
  Dictionary(const Formula& formula, Origins origins, proof::Log& log);

  [[nodiscard]] proof::Log& log() const { return log_; }
  [[nodiscard]] PointId point(PointId own) const { return origins_.points.empty() ? own : origins_.points[own]; }
  // Not for the query.
  proof::Literal literal(Literal own) {
    proof::Literal name = names_[own.variable()].load(std::memory_order_acquire);
    if (name == 0) name = define(own.variable());
    return own.is_negated() ? -name : name;
  }
  proof::Clause clause(std::size_t index) {
    const proof::Clause lemma = lemmas_[index].load(std::memory_order_acquire);
    return lemma != 0 ? lemma : restate(index);
  }

 private:
  proof::Literal define(Variable variable);
  proof::Clause restate(std::size_t index);
  void add_hints(std::size_t added);

  const Formula& formula_;
  Origins origins_;
  proof::Log& log_;
  std::vector<std::uint32_t> kept_;    // by clause: its number before some were fused
  std::vector<std::uint32_t> fusing_;  // by variable: the same, of the clause that it took over
  std::vector<std::atomic<proof::Literal>> names_;
  std::vector<std::atomic<proof::Clause>> lemmas_;
  std::mutex mutex_;
  proof::Step step_;
};

// Where the reasoning about a formula goes, if anywhere.
struct Trace {
  Dictionary* dictionary = nullptr;
  std::span<const PointId> members{};  // of a region: each of its points in the dictionary's formula

  explicit operator bool() const { return dictionary != nullptr; }
  [[nodiscard]] PointId point(PointId own) const { return dictionary->point(members.empty() ? own : members[own]); }

  void add_cycle(proof::Step& step, proof::Literal implied, std::span<const PointId> cycle) const;
  // Logs that every solution meets the edge. The path leads from its `from` to its `to`, along known bounds.
  void add_bound(Edge edge, std::span<const PointId> path) const;
  // Logs that the formula's facts, which have no solution, close a negative cycle.
  void refute_facts(const Formula& formula, dbm::Weights weights) const;
};

}  // namespace taut::search
