// What a file with sets of times says, as far as narrowing those can change it: whether it is consistent, its races,
// and the verdicts and worst cases of its requirements. Each question is asked of the file once, when it is first
// needed.
#pragma once

#include "run/model.h"

namespace taut::run {

// All of these throw Stopped at a limit, since two answers that were cut short prove nothing by being alike.
class Meaning {
 public:
  Meaning(const Model& model, const explain::Settings& settings, Control& control);

  // Whether the set is a deadline for the stated times. Narrowed, it would lose its margin.
  [[nodiscard]] bool judges(const Written& item) const {
    return has_requirements_ && item.role == Written::Role::limit;
  }

  // As `Model::causal_values`.
  std::optional<std::vector<IntervalSet>> causal_values();

  // The first thing that is otherwise in `other`, at its place in this file. Both have the same sets in the same order.
  std::optional<Remark> change_of_answers(const Model& other);
  std::optional<Remark> change_of_races(const Model& other);
  // `values` are the exact ones of this file.
  std::optional<Remark> change_of_values(const Model& other, const std::vector<IntervalSet>& values);

 private:
  evidence::Answer ask(const Model& model, const std::string& property);
  const evidence::Answer& own_answer(const std::string& property);

  const Model& model_;
  explain::Settings settings_;
  Control& control_;
  bool has_requirements_;
  std::map<std::string, evidence::Answer> answers_;
};

}  // namespace taut::run
