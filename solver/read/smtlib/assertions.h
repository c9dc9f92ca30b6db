// The commands of SMT-LIB that declare, define, assert, set objectives, push and pop, and the state that they build.
#pragma once

#include "read/smtlib/sorts.h"
#include "read/smtlib/vocabulary.h"
#include "smt/objectives.h"

namespace taut::read::smtlib {

struct Assertion {
  smt::Truth truth;
  Position position;
};

// Of an assertion whose whole term is `:named`.
struct Label {
  std::size_t assertion;
  std::string name;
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
  // In the order of the assertions.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  // Each assertion as it was written, if texts are kept.
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] const std::vector<Objective>& objectives() const { return objectives_; }
  // A command has failed, so there may be more assertions than these, until the present level is popped.
  void mark_incomplete() { incomplete_from_ = std::min(incomplete_from_, depth_); }
  [[nodiscard]] bool is_incomplete() const { return incomplete_from_ <= depth_; }

  // Both last until `reset`. They throw InputError, at this place, where it is too late for the change.
  void keep_texts(bool keeps, Position position);
  void make_declarations_global(bool are_global, Position position);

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
    std::size_t sorts;
  };

  [[nodiscard]] bool is_boolean_sort(const Expression::Item& sort) const { return sorts_.read(sort) == Sort::boolean; }
  void declare(const Expression::Item& name, const Expression::Item& sort);
  void define(const std::shared_ptr<const Expression>& expression, std::span<const Expression::Item* const> parameters);
  Assertion read_assertion(const Expression::Item& term);
  void add_objective(const Expression::Item& command, bool is_maximum);
  void add_assertion(const Expression::Item& term);
  void go_back_to(Mark mark);
  void pop_to(std::uint64_t depth);
  void reset(bool also_options);

  Vocabulary vocabulary_;
  Sorts sorts_;
  std::vector<Assertion> assertions_;
  std::vector<Label> labels_;
  std::vector<std::string> texts_;
  std::vector<Objective> objectives_;
  std::vector<Mark> marks_;
  std::uint64_t depth_ = 0;
  std::uint64_t incomplete_from_ = UINT64_MAX;
  std::optional<smt::Domain> domain_;
  bool keeps_texts_ = false;
  bool are_declarations_global_ = false;
};

// The word that a command begins with. Throws InputError.
std::string_view name_of(const Expression::Item& command);
// The value of an option that is `true` or `false`. Throws InputError.
bool switch_in(const Expression::Item& value);
std::vector<smt::Truth> truths_in(std::span<const Assertion> assertions);

}  // namespace taut::read::smtlib
