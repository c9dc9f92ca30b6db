// The values of terms, and the effect of statements, in one discrete state.
#pragma once

#include <span>

#include "automata/system.h"
#include "base/limits.h"
#include "base/work.h"
#include "evidence/automata.h"

namespace taut::automata {

// A step cannot be carried out. write/automata.h has the words.
class StepError : public std::exception {
 public:
  explicit StepError(evidence::StepFault why) : fault(why) {}
  StepError(const Limit& passed, Position where)
      : fault{.kind = evidence::StepFault::Kind::beyond_limit, .position = where, .limit = &passed} {}

  evidence::StepFault fault;
};

// A search has reached such a step, which leaves its question without an answer.
class ReachedStepError : public StepError {
 public:
  using StepError::StepError;
};

// No clock is compared with, or set to, a larger number.
inline constexpr std::int64_t kLargestClockConstant = limit("clock-constant").most;

// After a step, `clock` is `offset` more than `source` was before it, or else `offset` itself.
struct Reset {
  static constexpr std::uint32_t kFromZero = UINT32_MAX;

  std::uint32_t clock;
  std::uint32_t source;
  std::int64_t offset;
};

// All of these throw StepError.
class Evaluator {
 public:
  // The budget is that of the loops of one edge.
  Evaluator(const System& system, Work budget) : system_(system), most_rounds_(budget / cost::kWhileRound) {}

  std::int64_t value(TermId id, const std::int32_t* integers) const {
    const Term& term = system_.terms[id];
    return term.op == Term::Op::constant ? term.value : compute(term, integers);
  }
  bool holds(std::span<const TermId> conditions, const std::int32_t* integers) const {
    return std::ranges::all_of(conditions, [&](TermId condition) { return value(condition, integers) != 0; });
  }
  std::uint32_t clock(ClockName name, const std::int32_t* integers) const {
    const Variable& array = system_.clocks[name.array];
    return array.first + element(name.subscript, array.size, integers);
  }
  std::int64_t clock_constant(TermId id, const std::int32_t* integers) const {
    const std::int64_t constant = value(id, integers);
    if (magnitude(constant) > kLargestClockConstant)
      throw StepError(limit("clock-constant"), system_.terms[id].position);
    return constant;
  }

  // `resets` keeps one entry for each clock. Throws Undecided for a loop that outlasts the budget.
  void run(std::span<const Statement> statements, std::int32_t* integers, std::vector<Reset>& resets);

 private:
  std::int64_t compute(const Term& term, const std::int32_t* integers) const;
  std::uint32_t element(TermId subscript, std::size_t size, const std::int32_t* integers) const {
    return subscript.valid() ? checked_element(subscript, size, integers) : 0;
  }
  std::uint32_t checked_element(TermId subscript, std::size_t size, const std::int32_t* integers) const;
  void assign(const Statement& statement, std::int32_t* integers);
  void reset(const Statement& statement, const std::int32_t* integers, std::vector<Reset>& resets) const;

  const System& system_;
  std::uint64_t most_rounds_;
  std::vector<std::vector<std::int64_t>> locals_;
};

// One of the operators from `add` to `both`, on constants. A divisor is not 0. Throws InputError for too large a
// result.
std::int64_t apply(const Term& term, std::int64_t a, std::int64_t b);

}  // namespace taut::automata
