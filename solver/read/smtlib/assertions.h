// The commands of SMT-LIB that declare, define, assert, set objectives, push and pop, and the state that they build.
#pragma once

#include "read/smtlib/vocabulary.h"
#include "smt/objectives.h"

namespace taut::read::smtlib {

struct Assertion {
  smt::Truth truth;
  Position position;
};

struct Objective {
  smt::Objective goal;
  std::string text;
};

class AssertionStack {
 public:
  // False if it is another kind of command. Throws InputError.
  bool execute(const std::shared_ptr<const Expression>& expression);
  // What a `check-sat` or a `check-sat-assuming` asks about. Nothing for any other command. Throws InputError.
  std::optional<std::vector<Assertion>> question(const Expression::Item& command);

  [[nodiscard]] const std::vector<Assertion>& assertions() const { return assertions_; }
  [[nodiscard]] const std::vector<Objective>& objectives() const { return objectives_; }
  // A command has failed, so there may be more assertions than these, until the present level is popped.
  void mark_incomplete() { incomplete_from_ = std::min(incomplete_from_, depth_); }
  [[nodiscard]] bool is_incomplete() const { return incomplete_from_ <= depth_; }

  Vocabulary& vocabulary() { return vocabulary_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] smt::Domain domain() const { return domain_.value_or(smt::Domain::reals); }

 private:
  // Stands for all pushes from this depth up to the next mark.
  struct Mark {
    std::uint64_t depth;
    std::size_t assertions;
    std::size_t definitions;
    std::size_t objectives;
  };

  static bool is_boolean_sort(const Expression::Item& sort);
  void declare(const Expression::Item& name, const Expression::Item& sort);
  void define(const std::shared_ptr<const Expression>& expression, std::span<const Expression::Item* const> parameters);
  Assertion read_assertion(const Expression::Item& term);
  void add_objective(const Expression::Item& command, bool is_maximum);
  void pop_to(std::uint64_t depth);

  Vocabulary vocabulary_;
  std::vector<Assertion> assertions_;
  std::vector<Objective> objectives_;
  std::vector<Mark> marks_;
  std::uint64_t depth_ = 0;
  std::uint64_t incomplete_from_ = UINT64_MAX;
  std::optional<smt::Domain> domain_;
};

// The word that a command begins with. Throws InputError.
std::string_view name_of(const Expression::Item& command);
std::vector<smt::Truth> truths_in(std::span<const Assertion> assertions);

}  // namespace taut::read::smtlib
